# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-pro-6000-server:
    any:
      factors:
        launch: 0.9967
        memory: 0.9751
        streaming: 0.9913
        energy: 0.9815
        lone_energy: 0.9917
        contraction: 0.9776
        fp8: 0.9792
        tail: 0.9971
        attention: 0.988
        attention_memory: 0.9895
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.9925
        contraction_launch: 0.9889
        memory: 0.9972
        streaming: 0.9969
        energy: 0.9815
        lone_energy: 0.928
        contraction: 0.9944
        fp8: 0.9948
        tail: 0.9935
        matmul_memory: 0.9966
        attention: 0.9733
        attention_memory: 0.9765
