# Written by scripts/fit.
version: 1
calibrations:
  rtx-pro-6000-server:
    any:
      factors:
        launch: 0.9945
        memory: 0.9842
        contraction: 0.962
        half: 0.9769
        fp8: 0.9853
        energy: 0.9897
        matmul: 0.9904
        tail: 0.9971
        matmul_memory: 0.9961
        attention: 0.9882
        attention_memory: 0.9913
        streaming: 0.9968
        lone_energy: 0.9955
    torch-eager:
      factors:
        launch: 0.9878
        contraction_launch: 0.9822
        contraction: 0.9904
        half: 0.9942
        fp8: 0.9963
        energy: 0.9897
        matmul: 0.9786
        tail: 0.9936
        matmul_memory: 0.9912
        attention: 0.9735
        attention_memory: 0.9806
        lone_energy: 0.9598
