# Written by scripts/fit.
version: 1
calibrations:
  hopper:
    any:
      factors:
        launch: 0.9838
        memory: 1.006
        streaming: 1.008
        cache: 0.9959
        issue: 0.99
        contraction: 0.9744
        fp32: 1.044
        half: 0.9539
        fp8: 0.9851
        batched_matmul: 1.002
        feed: 0.9905
        tail: 0.9962
        matmul_memory: 0.9529
        batched_memory: 1.003
        attention: 0.974
        attention_score: 0.9911
        attention_memory: 1.024
