# Written by scripts/fit.
version: 1
calibrations:
  hopper:
    any:
      factors:
        launch: 0.9851
        memory: 1.006
        streaming: 1.008
        issue: 0.9906
        contraction: 0.9772
        fp32: 1.042
        half: 0.9569
        fp8: 0.986
        matmul: 1.002
        batched_matmul: 1.003
        feed: 0.9913
        tail: 0.9972
        matmul_memory: 0.9595
        batched_memory: 1.002
        attention: 0.9738
        attention_score: 0.989
        attention_memory: 1.025
