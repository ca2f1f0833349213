# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  h200-sxm:
    any:
      factors:
        launch: 0.9973
        streaming: 1.003
        cache: 0.9967
        energy: 0.9823
        lone_energy: 0.992
        contraction: 0.9782
        half: 0.9842
        fp8: 0.9956
        matmul: 0.993
        tail: 0.9975
        matmul_memory: 0.9892
        attention: 0.9966
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.9939
        contraction_launch: 0.9725
        energy: 0.9823
        lone_energy: 0.9299
        contraction: 0.9945
        half: 0.996
        matmul: 0.9843
        feed: 0.9975
        tail: 0.9943
        matmul_memory: 0.9759
        attention: 0.9923
        attention_score: 0.9975
        attention_memory: 0.9968
