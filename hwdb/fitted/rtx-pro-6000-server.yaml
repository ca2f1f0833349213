# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-pro-6000-server:
    any:
      factors:
        launch: 1.004
        memory: 0.9772
        streaming: 0.9925
        energy: 0.9837
        lone_energy: 0.993
        contraction: 0.9512
        half: 0.9718
        fp8: 0.9792
        matmul: 0.9895
        tail: 0.9979
        attention: 0.9811
        attention_memory: 0.9903
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.008
        contraction_launch: 1.011
        memory: 0.9974
        streaming: 0.9973
        energy: 0.9837
        lone_energy: 0.9389
        contraction: 0.9876
        half: 0.9929
        fp8: 0.9948
        matmul: 0.9766
        tail: 0.9953
        attention: 0.958
        attention_memory: 0.9782
