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
        lone_energy: 0.9931
        contraction: 0.9499
        half: 0.971
        fp8: 0.9787
        matmul: 0.9903
        tail: 0.998
        attention: 0.9794
        attention_memory: 0.9902
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.008
        contraction_launch: 1.01
        memory: 0.9974
        streaming: 0.9973
        energy: 0.9837
        lone_energy: 0.9393
        contraction: 0.9872
        half: 0.9927
        fp8: 0.9946
        matmul: 0.9784
        tail: 0.9954
        attention: 0.9542
        attention_memory: 0.978
