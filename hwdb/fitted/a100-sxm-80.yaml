# Written by scripts/fit.
version: 1
calibrations:
  a100-sxm-80:
    any:
      factors:
        launch: 0.9857
        memory: 1.042
        cache: 1.028
        contraction: 1.013
        half: 1.01
        energy: 0.9861
        matmul: 1.018
        tail: 0.9901
        matmul_memory: 1.005
        attention_memory: 1.009
        weight_memory: 1.031
    torch-eager:
      factors:
        launch: 0.968
        contraction_launch: 0.9505
        memory: 1.005
        contraction: 1.003
        half: 1.002
        energy: 0.9965
        matmul: 1.041
        feed: 1.004
        tail: 0.9778
        tail_slope: 0.9956
        matmul_memory: 1.01
        attention: 0.9956
        attention_memory: 1.02
        weight_memory: 1.011
