# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  hopper:
    any:
      factors:
        launch: 0.9844
        memory: 0.9968
        streaming: 1.003
        cache: 0.9929
        issue: 0.9821
        energy: 0.9954
        contraction: 0.9694
        fp32: 1.026
        half: 0.9573
        fp8: 0.9921
        matmul: 0.9888
        batched_matmul: 1.003
        feed: 0.9929
        tail: 0.9914
        matmul_memory: 0.9492
        attention: 0.9797
        attention_score: 0.9915
        attention_memory: 1.004
