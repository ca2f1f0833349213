# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  hopper:
    any:
      factors:
        launch: 1.004
        streaming: 1.002
        cache: 0.993
        issue: 0.9866
        energy: 0.9961
        contraction: 0.9422
        fp32: 1.013
        half: 0.9402
        fp8: 0.9939
        matmul: 0.9821
        batched_matmul: 0.9905
        feed: 0.9936
        tail: 0.9904
        matmul_memory: 0.9511
        attention: 0.9588
        attention_score: 0.9802
        attention_memory: 1.011
