# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/ada:
    any:
      factors:
        launch: 1.043
        memory: 1.003
        streaming: 1.01
        cache: 1.026
        contraction: 1.041
        half: 1.04
        matmul: 1.038
        tail: 0.9889
        matmul_memory: 1.044
        attention: 1.033
        attention_memory: 0.975
        packed_matmul: 1.035
        short_streaming: 1.003
        width_slope: 0.9957
        bandwidth_slope: 0.9905
        prefill_attention: 1.035
        decode_memory: 0.9977
        narrow_cache: 0.9917
        few_heads_slope: 1.002
        exchange: 1.056
        exchange_slope: 1.002
        link: 0.938
        link_ramp: 1.002
