# Written by scripts/fit.
version: 1
calibrations:
  hopper:
    any:
      factors:
        launch: 1.005
        memory: 1.003
        cache: 0.9888
        contraction: 0.9749
        fp32: 1.024
        half: 0.9231
        fp8: 1.038
        energy: 0.989
        matmul: 0.9702
        batched_matmul: 0.9922
        feed: 0.9909
        tail: 1.032
        tail_slope: 1.007
        matmul_memory: 0.9637
        attention: 0.9788
        attention_score: 0.9912
        attention_memory: 1.022
        weight_memory: 1.004
