# Written by scripts/fit.
version: 1
calibrations:
  a100-sxm-80:
    any:
      factors:
        launch: 1.022
        memory: 1.038
        streaming: 1.028
        cache: 1.044
        energy: 0.982
        lone_energy: 0.9922
        contraction: 1.014
        half: 1.013
        matmul: 1.009
        matmul_memory: 1.014
        attention: 0.997
        attention_memory: 1.01
    torch-eager:
      factors:
        launch: 1.049
        contraction_launch: 1.078
        memory: 1.004
        streaming: 1.01
        energy: 0.982
        lone_energy: 0.9318
        contraction: 1.003
        half: 1.003
        matmul: 1.021
        feed: 1.002
        tail: 1.004
        matmul_memory: 1.031
        attention: 0.9933
        attention_memory: 1.022
