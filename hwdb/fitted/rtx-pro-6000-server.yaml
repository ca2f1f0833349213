# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-pro-6000-server:
    any:
      factors:
        launch: 1.004
        memory: 0.9776
        streaming: 0.9926
        energy: 0.9822
        lone_energy: 0.9924
        contraction: 0.951
        half: 0.9716
        fp8: 0.9792
        matmul: 0.9896
        attention: 0.9808
        attention_memory: 0.9906
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.008
        contraction_launch: 1.011
        memory: 0.9975
        streaming: 0.9973
        energy: 0.9822
        lone_energy: 0.9333
        contraction: 0.9875
        half: 0.9928
        fp8: 0.9948
        matmul: 0.9768
        tail: 0.9956
        attention: 0.9572
        attention_memory: 0.9789
