# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/ampere:
    any:
      factors:
        launch: 0.931
        memory: 0.9692
        streaming: 0.9504
        contraction: 1.043
        half: 1.043
        matmul: 0.9549
        tail: 0.9972
        attention: 1.116
        packed_matmul: 0.9792
        narrow_streaming: 0.979
        short_streaming: 0.9896
        prefill_attention: 1.117
        decode_memory: 1.013
        few_heads_slope: 1.003
