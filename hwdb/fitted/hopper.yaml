# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  hopper:
    any:
      factors:
        launch: 0.9789
        cache: 0.9895
        issue: 0.9933
        energy: 0.9962
        contraction: 0.9703
        fp32: 1.046
        half: 0.9445
        fp8: 0.9892
        matmul: 1.004
        batched_matmul: 1.004
        feed: 0.9905
        tail: 0.9897
        matmul_memory: 0.9457
        attention: 0.9688
        attention_score: 0.9874
        attention_memory: 1.027
