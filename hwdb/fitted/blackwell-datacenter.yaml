# Written by scripts/fit.
version: 1
calibrations:
  blackwell-datacenter:
    any:
      factors:
        launch: 0.953
        streaming: 1.007
        cache: 0.9798
        issue: 0.9867
        contraction: 0.9748
        half: 0.9744
        fp8: 1.004
        matmul: 0.9869
        feed: 0.9941
        matmul_memory: 0.9401
        attention: 0.9836
        attention_score: 0.9853
        attention_memory: 0.9934
