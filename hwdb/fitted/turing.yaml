# Written by scripts/fit.
version: 1
calibrations:
  turing:
    any:
      factors:
        launch: 1.101
        memory: 1.014
        energy: 0.9881
        process_slope: 0.9973
        contraction: 1.078
        fp32: 0.9963
        half: 0.9704
        int8: 1.112
        matmul: 1.109
        batched_matmul: 1.037
        tail: 1.024
        conv: 0.9744
        pointwise_conv: 1.007
        stem_conv: 0.9809
        winograd: 0.9905
        conv_memory: 1.021
        stem_memory: 0.9919
        elementwise_memory: 1.005
