version: 1
calibrations:
  engines/ampere-datacenter:
    any:
      factors:
        launch: 1.039
        memory: 0.9909
        streaming: 0.9861
        cache: 1.024
        issue: 0.9943
        energy: 0.9958
        contraction: 1.027
        half: 1.026
        matmul: 1.013
        tail: 1.014
        tail_slope: 1.004
        matmul_memory: 1.02
        attention_score: 0.9974
        attention_memory: 0.9761
        narrow_streaming: 0.9835
        experts: 1.011
        experts_memory: 1.032
        prefill_attention: 0.9964
        decode_launch: 1.037
        decode_memory: 0.9948
        few_heads_slope: 1.009
        exchange: 0.9818
        exchange_slope: 1.003
        link: 1.037
        link_ramp: 1.047
