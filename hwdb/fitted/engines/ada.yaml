# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/ada:
    any:
      factors:
        launch: 1.042
        memory: 1.004
        streaming: 1.011
        cache: 1.026
        contraction: 1.043
        half: 1.039
        fp8: 1.004
        matmul: 1.04
        tail: 0.9891
        matmul_memory: 1.043
        attention: 1.032
        attention_memory: 0.9768
        packed_matmul: 1.035
        short_streaming: 1.003
        width_slope: 0.9956
        bandwidth_slope: 0.9899
        prefill_attention: 1.034
        decode_memory: 0.998
        narrow_cache: 0.9915
        few_heads_slope: 1.002
        exchange: 1.056
        exchange_slope: 1.002
        link: 0.9384
        link_ramp: 1.002
