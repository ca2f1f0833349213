# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  hopper:
    any:
      factors:
        launch: 1.003
        streaming: 1.003
        cache: 0.9942
        issue: 0.9896
        energy: 0.996
        contraction: 0.9443
        fp32: 1.013
        half: 0.943
        fp8: 0.9931
        matmul: 0.9791
        batched_matmul: 0.9898
        feed: 0.9932
        tail: 0.9897
        matmul_memory: 0.9534
        attention: 0.9668
        attention_score: 0.9862
        attention_memory: 1.011
