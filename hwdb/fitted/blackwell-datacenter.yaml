# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  blackwell-datacenter:
    any:
      factors:
        launch: 0.9581
        streaming: 1.005
        cache: 0.9706
        issue: 0.9953
        energy: 0.9974
        contraction: 0.9649
        half: 0.9631
        fp8: 1.007
        matmul: 0.9788
        feed: 0.9921
        tail: 0.9971
        matmul_memory: 0.9277
        attention: 0.9809
        attention_score: 0.9894
        attention_memory: 0.9869
