# Written by scripts/fit.
version: 1
calibrations:
  ampere-datacenter:
    any:
      factors:
        launch: 1.084
        memory: 1.025
        streaming: 1.028
        cache: 1.042
        issue: 0.9633
        contraction: 0.9775
        fp32: 0.9899
        half: 1.004
        int8: 0.9881
        matmul: 0.9595
        batched_matmul: 0.9669
        feed: 0.9937
        tail: 1.011
        matmul_memory: 1.022
        batched_memory: 1.02
        attention: 1.038
        attention_score: 1.01
        attention_memory: 1.012
        elementwise_memory: 1.006
