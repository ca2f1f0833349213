# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  blackwell-datacenter:
    any:
      factors:
        launch: 0.9518
        memory: 0.9973
        streaming: 1.004
        cache: 0.9719
        issue: 0.9898
        energy: 0.9975
        contraction: 0.9749
        half: 0.9716
        fp8: 1.008
        matmul: 0.9871
        feed: 0.9942
        tail: 0.9979
        matmul_memory: 0.9278
        attention: 0.9844
        attention_score: 0.9833
        attention_memory: 0.9834
