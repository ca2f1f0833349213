# Written by scripts/fit.
version: 1
calibrations:
  a100-sxm-80:
    any:
      factors:
        launch: 1.021
        memory: 1.037
        cache: 1.042
        contraction: 1.012
        half: 1.011
        energy: 0.9837
        matmul: 1.008
        tail: 1.002
        matmul_memory: 1.012
        attention: 0.9967
        attention_memory: 1.009
        streaming: 1.028
        lone_energy: 0.9929
    torch-eager:
      factors:
        launch: 1.049
        contraction_launch: 1.077
        memory: 1.004
        contraction: 1.003
        half: 1.003
        energy: 0.9837
        matmul: 1.018
        tail: 1.005
        matmul_memory: 1.028
        attention: 0.9925
        attention_memory: 1.02
        streaming: 1.01
        lone_energy: 0.9383
