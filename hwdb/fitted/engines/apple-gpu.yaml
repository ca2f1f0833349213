# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/apple-gpu:
    any:
      factors:
        launch: 0.99
        memory: 1.026
        streaming: 1.021
        issue: 1.011
        contraction: 0.9745
        half: 0.9247
        matmul: 0.9649
        tail: 0.9956
        packed_matmul: 0.9072
        narrow_streaming: 1.027
        short_streaming: 1.004
        width_slope: 1.006
        bandwidth_slope: 0.9942
        experts: 0.9293
        experts_memory: 1.101
        decode_attention: 1.08
        latent_attention: 1.022
        decode_memory: 1.009
        few_heads_slope: 0.9971
