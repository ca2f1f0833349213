# Written by scripts/fit.
version: 1
calibrations:
  hopper:
    any:
      factors:
        launch: 0.984
        memory: 1.006
        cache: 0.9958
        issue: 0.9901
        contraction: 0.9743
        fp32: 1.044
        half: 0.9538
        fp8: 0.9851
        batched_matmul: 1.002
        feed: 0.9905
        tail: 0.9962
        matmul_memory: 0.9526
        batched_memory: 1.003
        attention: 0.974
        attention_score: 0.9913
        attention_memory: 1.024
        streaming: 1.008
