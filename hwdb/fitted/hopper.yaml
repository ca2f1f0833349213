# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  hopper:
    any:
      factors:
        launch: 1.004
        streaming: 1.003
        cache: 0.9939
        issue: 0.9898
        energy: 0.9961
        contraction: 0.9444
        fp32: 1.013
        half: 0.9429
        fp8: 0.9933
        matmul: 0.9791
        batched_matmul: 0.9899
        feed: 0.9932
        tail: 0.9897
        matmul_memory: 0.953
        attention: 0.9666
        attention_score: 0.9862
        attention_memory: 1.011
