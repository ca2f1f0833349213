version: 1
calibrations:
  engines/ampere-datacenter:
    any:
      factors:
        launch: 1.151
        memory: 0.9869
        streaming: 0.9858
        energy: 0.9934
        contraction: 1.021
        half: 1.024
        matmul: 0.9953
        tail: 1.036
        tail_slope: 1.004
        attention: 0.9944
        packed_matmul: 1.009
        narrow_streaming: 0.9908
        short_streaming: 0.9955
        experts: 1.009
        experts_memory: 1.022
        prefill_attention: 0.9932
        decode_launch: 1.004
        decode_memory: 0.9479
        few_heads_slope: 0.9972
        exchange: 0.9826
        exchange_slope: 1.003
        link: 1.026
        link_ramp: 1.046
