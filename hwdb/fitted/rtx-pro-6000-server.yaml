# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-pro-6000-server:
    any:
      factors:
        launch: 0.9971
        memory: 0.9794
        streaming: 0.9931
        energy: 0.9833
        lone_energy: 0.9925
        contraction: 0.978
        fp8: 0.9797
        tail: 0.9968
        attention: 0.9886
        attention_memory: 0.9918
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.9934
        contraction_launch: 0.9896
        memory: 0.9977
        streaming: 0.9975
        energy: 0.9833
        lone_energy: 0.9346
        contraction: 0.9945
        fp8: 0.9949
        tail: 0.9928
        matmul_memory: 0.9963
        attention: 0.9745
        attention_memory: 0.9816
