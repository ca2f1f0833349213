# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  blackwell-datacenter:
    any:
      factors:
        launch: 0.9588
        memory: 0.9979
        streaming: 1.004
        cache: 0.9704
        issue: 0.9953
        energy: 0.9975
        contraction: 0.965
        half: 0.963
        fp8: 1.008
        matmul: 0.9792
        feed: 0.9921
        tail: 0.9971
        matmul_memory: 0.9276
        attention: 0.9807
        attention_score: 0.9893
        attention_memory: 0.9863
