# Written by scripts/fit.
version: 1
calibrations:
  volta:
    any:
      factors:
        launch: 1.079
        memory: 1.004
        issue: 0.9906
        contraction: 0.9919
        fp32: 0.9734
        half: 1.103
        int8: 0.9236
        energy: 0.9974
        matmul: 0.9433
        batched_matmul: 0.995
        tail: 1.02
        tail_slope: 0.9924
        batched_memory: 1.021
        conv: 0.9887
        pointwise_conv: 0.9874
        stem_conv: 0.9808
        winograd: 0.9842
        grouped_conv: 1.003
        attention: 1.075
        grouped_fp32: 1.016
