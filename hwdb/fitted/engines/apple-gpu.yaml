# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/apple-gpu:
    any:
      factors:
        launch: 0.9838
        memory: 1.025
        streaming: 1.022
        issue: 1.008
        contraction: 0.9749
        half: 0.9245
        matmul: 0.9669
        tail: 0.9955
        packed_matmul: 0.9046
        narrow_streaming: 1.028
        short_streaming: 1.003
        width_slope: 1.006
        bandwidth_slope: 0.9943
        experts: 0.9276
        experts_memory: 1.099
        decode_attention: 1.081
        latent_attention: 1.024
        decode_memory: 1.009
        few_heads_slope: 0.9973
