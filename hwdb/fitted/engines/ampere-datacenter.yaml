# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/ampere-datacenter:
    any:
      factors:
        launch: 1.021
        streaming: 0.9916
        cache: 1.019
        energy: 0.9979
        contraction: 1.022
        half: 1.021
        matmul: 1.021
        tail: 1.006
        matmul_memory: 1.022
        attention: 0.9966
        attention_memory: 0.9828
        packed_matmul: 1.019
        narrow_streaming: 0.9961
        short_streaming: 1.005
        experts_memory: 1.039
        prefill_attention: 0.9956
        decode_launch: 1.016
        decode_memory: 1.015
        few_heads_slope: 1.004
        exchange: 0.9876
        exchange_slope: 1.003
        link: 1.039
        link_ramp: 1.037
