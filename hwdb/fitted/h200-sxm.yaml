# Written by scripts/fit.
version: 1
calibrations:
  h200-sxm:
    any:
      factors:
        launch: 1.004
        memory: 1.003
        cache: 0.9959
        contraction: 0.9766
        half: 0.9626
        fp8: 1.018
        energy: 0.9957
        matmul: 0.9848
        tail: 1.006
        matmul_memory: 0.9928
        attention: 0.9967
        attention_memory: 1.005
        weight_memory: 1.002
    torch-eager:
      factors:
        launch: 1.009
        contraction_launch: 1.014
        contraction: 0.9941
        half: 0.9905
        fp8: 1.004
        matmul: 0.966
        feed: 0.9955
        tail: 1.013
        tail_slope: 1.003
        matmul_memory: 0.9838
        attention: 0.9925
        attention_score: 0.9976
        attention_memory: 1.012
