# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  blackwell-datacenter:
    any:
      factors:
        launch: 0.9475
        streaming: 1.004
        cache: 0.9678
        issue: 0.9934
        energy: 0.9974
        contraction: 0.9724
        half: 0.9676
        fp8: 1.01
        matmul: 0.9872
        feed: 0.9933
        tail: 0.9976
        matmul_memory: 0.9233
        attention: 0.9818
        attention_score: 0.9857
        attention_memory: 0.9922
