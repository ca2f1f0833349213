# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  hopper:
    any:
      factors:
        launch: 0.9794
        memory: 0.9978
        cache: 0.9882
        issue: 0.9911
        energy: 0.996
        contraction: 0.9753
        fp32: 1.051
        half: 0.9434
        fp8: 0.9896
        matmul: 1.004
        feed: 0.9907
        tail: 0.99
        matmul_memory: 0.9437
        attention: 0.9809
        attention_score: 0.9891
        attention_memory: 1.005
