# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/hopper:
    any:
      factors:
        launch: 0.9865
        memory: 1.01
        streaming: 1.007
        cache: 1.002
        issue: 1.013
        contraction: 1.024
        half: 1.04
        fp8: 1.006
        matmul: 1.034
        padding_slope: 0.9966
        feed: 0.9973
        tail: 0.995
        matmul_memory: 0.983
        attention: 0.9655
        attention_score: 1.004
        attention_memory: 1.056
        strided: 1.015
        packed_matmul: 1.11
        width_slope: 1.004
        bandwidth_slope: 1.01
        experts: 1.074
        experts_memory: 1.047
        expert_spread: 0.9956
        routing: 1.024
        prefill_attention: 0.9691
        decode_launch: 1.029
        decode_memory: 0.9642
        narrow_cache: 0.9941
        few_heads_slope: 0.994
        exchange: 0.7889
        exchange_slope: 0.9929
        link: 0.955
        link_ramp: 0.9496
