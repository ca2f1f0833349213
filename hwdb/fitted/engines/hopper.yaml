# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/hopper:
    any:
      factors:
        launch: 0.9932
        memory: 1.011
        streaming: 1.007
        cache: 1.003
        contraction: 1.027
        half: 1.038
        fp8: 1.01
        matmul: 1.031
        padding_slope: 0.997
        feed: 0.9971
        tail: 0.9957
        matmul_memory: 0.9819
        attention: 0.9663
        attention_score: 1.004
        attention_memory: 1.056
        strided: 1.011
        packed_matmul: 1.116
        width_slope: 1.004
        bandwidth_slope: 1.01
        experts: 1.079
        experts_memory: 1.047
        expert_spread: 0.9956
        routing: 1.022
        prefill_attention: 0.9705
        decode_launch: 1.031
        decode_memory: 0.9655
        narrow_cache: 0.9941
        few_heads_slope: 0.9944
        exchange: 0.7883
        exchange_slope: 0.9928
        link: 0.9543
        link_ramp: 0.951
