# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/ampere-datacenter:
    any:
      factors:
        launch: 1.094
        memory: 0.9839
        streaming: 0.9818
        energy: 0.9969
        contraction: 1.031
        half: 1.033
        matmul: 1.005
        padding_slope: 0.9975
        tail: 1.038
        tail_slope: 1.005
        attention: 0.9938
        packed_matmul: 1.015
        narrow_streaming: 0.9889
        short_streaming: 0.9935
        experts: 1.011
        experts_memory: 1.019
        prefill_attention: 0.9925
        decode_launch: 1.003
        decode_memory: 0.9444
        few_heads_slope: 0.9968
        exchange: 0.9633
        exchange_slope: 1.002
        link: 1.028
        link_ramp: 1.042
