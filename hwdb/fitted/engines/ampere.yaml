# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/ampere:
    any:
      factors:
        launch: 0.9666
        memory: 0.9858
        streaming: 0.9778
        contraction: 1.017
        half: 1.017
        matmul: 0.9916
        attention: 1.032
        packed_matmul: 0.9631
        narrow_streaming: 0.9896
        bandwidth_slope: 1.011
        prefill_attention: 1.034
