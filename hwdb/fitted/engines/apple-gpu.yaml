# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/apple-gpu:
    any:
      factors:
        launch: 0.9847
        memory: 1.025
        streaming: 1.022
        issue: 1.01
        contraction: 0.9749
        half: 0.9244
        matmul: 0.9658
        tail: 0.9956
        packed_matmul: 0.9051
        narrow_streaming: 1.027
        short_streaming: 1.004
        width_slope: 1.006
        bandwidth_slope: 0.9943
        experts: 0.9281
        experts_memory: 1.1
        decode_attention: 1.081
        latent_attention: 1.024
        decode_memory: 1.009
        few_heads_slope: 0.9974
