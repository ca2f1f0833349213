# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/hopper:
    any:
      factors:
        launch: 0.9927
        memory: 1.011
        streaming: 1.008
        cache: 1.002
        contraction: 1.026
        half: 1.036
        fp8: 1.01
        matmul: 1.03
        padding_slope: 0.9967
        feed: 0.9971
        tail: 0.9954
        matmul_memory: 0.9817
        attention: 0.9658
        attention_score: 1.004
        attention_memory: 1.056
        strided: 1.011
        packed_matmul: 1.115
        width_slope: 1.004
        bandwidth_slope: 1.01
        experts: 1.079
        experts_memory: 1.047
        expert_spread: 0.9955
        routing: 1.021
        prefill_attention: 0.97
        decode_launch: 1.031
        decode_memory: 0.9656
        narrow_cache: 0.9945
        few_heads_slope: 0.9945
        exchange: 0.7884
        exchange_slope: 0.9929
        link: 0.9536
        link_ramp: 0.9511
