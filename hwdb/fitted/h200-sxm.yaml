# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  h200-sxm:
    any:
      factors:
        launch: 0.9961
        streaming: 1.002
        cache: 0.9944
        issue: 0.9978
        energy: 0.9846
        lone_energy: 0.9929
        contraction: 0.9726
        half: 0.9789
        fp8: 0.9957
        matmul: 0.9921
        tail: 0.9975
        matmul_memory: 0.988
        attention: 0.994
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.9912
        contraction_launch: 0.9744
        energy: 0.9846
        lone_energy: 0.9376
        contraction: 0.9931
        half: 0.9947
        matmul: 0.9822
        feed: 0.9968
        tail: 0.9945
        matmul_memory: 0.9732
        attention: 0.9866
        attention_score: 0.9962
