# Written by scripts/fit.
version: 1
calibrations:
  ampere-datacenter:
    any:
      factors:
        launch: 1.078
        memory: 1.027
        streaming: 1.028
        cache: 1.04
        issue: 0.9655
        contraction: 0.9748
        fp32: 0.9888
        int8: 0.9893
        matmul: 0.9554
        batched_matmul: 0.9671
        feed: 0.9936
        tail: 1.013
        matmul_memory: 1.018
        batched_memory: 1.021
        attention: 1.037
        attention_score: 1.009
        attention_memory: 1.011
        elementwise_memory: 1.007
