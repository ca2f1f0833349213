# Written by scripts/fit.
version: 1
calibrations:
  rtx-pro-6000-server:
    any:
      factors:
        launch: 0.9977
        memory: 0.9837
        streaming: 0.9962
        energy: 0.9892
        lone_energy: 0.9952
        contraction: 0.9814
        half: 0.9971
        fp8: 0.9844
        matmul: 0.9971
        matmul_memory: 0.9973
        attention: 0.9926
        attention_memory: 0.9913
    torch-eager:
      factors:
        launch: 0.9949
        contraction_launch: 0.9912
        energy: 0.9892
        lone_energy: 0.9573
        contraction: 0.9953
        fp8: 0.9961
        matmul: 0.9936
        tail: 0.9962
        matmul_memory: 0.9939
        attention: 0.9835
        attention_memory: 0.9806
