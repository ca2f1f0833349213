# Written by scripts/fit.
version: 1
calibrations:
  a100-sxm-80:
    any:
      factors:
        launch: 1.021
        memory: 1.037
        streaming: 1.028
        cache: 1.042
        energy: 0.9837
        lone_energy: 0.9929
        contraction: 1.013
        half: 1.011
        matmul: 1.008
        tail: 1.002
        matmul_memory: 1.012
        attention: 0.9967
        attention_memory: 1.009
    torch-eager:
      factors:
        launch: 1.049
        contraction_launch: 1.077
        memory: 1.004
        streaming: 1.01
        energy: 0.9837
        lone_energy: 0.9383
        contraction: 1.003
        half: 1.003
        matmul: 1.018
        tail: 1.005
        matmul_memory: 1.028
        attention: 0.9927
        attention_memory: 1.02
