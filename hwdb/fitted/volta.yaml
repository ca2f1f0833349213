# Written by scripts/fit.
version: 1
calibrations:
  volta:
    any:
      factors:
        launch: 1.08
        memory: 1.002
        issue: 0.9828
        energy: 0.9973
        contraction: 0.9943
        fp32: 0.9763
        half: 1.104
        int8: 0.9223
        matmul: 0.9467
        batched_matmul: 0.9952
        tail: 1.018
        tail_slope: 0.9923
        batched_memory: 1.023
        conv: 0.9872
        pointwise_conv: 0.9882
        stem_conv: 0.9796
        winograd: 0.984
        conv_memory: 0.998
        grouped_conv: 1.003
        grouped_fp32: 1.015
        attention: 1.078
