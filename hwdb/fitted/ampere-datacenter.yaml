# Written by scripts/fit.
version: 1
calibrations:
  ampere-datacenter:
    any:
      factors:
        launch: 1.018
        memory: 1.028
        cache: 1.027
        issue: 0.964
        contraction: 0.9554
        fp32: 0.9736
        half: 0.9971
        int8: 0.9871
        energy: 0.9874
        matmul: 0.9588
        batched_matmul: 0.971
        feed: 0.9958
        tail: 0.9737
        tail_slope: 0.9943
        batched_memory: 1.02
        attention: 1.037
        attention_score: 1.009
        attention_memory: 1.01
        elementwise_memory: 1.008
        weight_memory: 1.03
