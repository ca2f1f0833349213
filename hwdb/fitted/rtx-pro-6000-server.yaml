# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-pro-6000-server:
    any:
      factors:
        launch: 0.9973
        memory: 0.9762
        streaming: 0.9923
        energy: 0.9789
        lone_energy: 0.9906
        contraction: 0.9798
        fp8: 0.981
        matmul: 0.9964
        tail: 0.9965
        attention: 0.9941
        attention_memory: 0.9889
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.994
        contraction_launch: 0.9891
        memory: 0.9973
        streaming: 0.9972
        energy: 0.9789
        lone_energy: 0.9184
        contraction: 0.9949
        fp8: 0.9952
        matmul: 0.992
        tail: 0.9922
        matmul_memory: 0.9961
        attention: 0.9868
        attention_memory: 0.9752
