# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  blackwell-datacenter:
    any:
      factors:
        launch: 0.9467
        memory: 0.9972
        streaming: 1.004
        cache: 0.9656
        issue: 0.9956
        energy: 0.9973
        contraction: 0.9728
        half: 0.9684
        fp8: 1.009
        matmul: 0.9866
        feed: 0.9933
        tail: 0.9974
        matmul_memory: 0.9206
        attention: 0.9832
        attention_score: 0.9888
        attention_memory: 0.9848
