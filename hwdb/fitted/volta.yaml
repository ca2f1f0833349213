# Written by scripts/fit.
version: 1
calibrations:
  volta:
    any:
      factors:
        launch: 1.079
        memory: 1.004
        issue: 0.9907
        energy: 0.9973
        contraction: 0.9919
        fp32: 0.9735
        half: 1.103
        int8: 0.9239
        matmul: 0.9436
        batched_matmul: 0.9949
        tail: 1.02
        tail_slope: 0.9924
        batched_memory: 1.022
        conv: 0.9885
        pointwise_conv: 0.9874
        stem_conv: 0.9806
        winograd: 0.984
        grouped_conv: 1.003
        grouped_fp32: 1.016
        attention: 1.075
