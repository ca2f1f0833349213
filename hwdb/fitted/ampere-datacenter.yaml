# Written by scripts/fit.
version: 1
calibrations:
  ampere-datacenter:
    any:
      factors:
        launch: 1.078
        memory: 1.027
        cache: 1.04
        issue: 0.9652
        contraction: 0.9748
        fp32: 0.9886
        int8: 0.9897
        matmul: 0.9551
        batched_matmul: 0.9674
        feed: 0.9937
        tail: 1.013
        matmul_memory: 1.018
        batched_memory: 1.021
        attention: 1.037
        attention_score: 1.009
        attention_memory: 1.011
        elementwise_memory: 1.008
        streaming: 1.028
