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
        contraction: 1.042
        half: 1.041
        matmul: 1.039
        tail: 0.9891
        matmul_memory: 1.044
        attention: 1.032
        attention_memory: 0.9754
        packed_matmul: 1.035
        short_streaming: 1.003
        width_slope: 0.9957
        bandwidth_slope: 0.9901
        prefill_attention: 1.035
        decode_memory: 0.9978
        narrow_cache: 0.9918
        few_heads_slope: 1.002
        exchange: 1.055
        exchange_slope: 1.002
        link: 0.9388
