# Written by scripts/fit.
version: 1
calibrations:
  turing:
    any:
      factors:
        launch: 1.101
        memory: 1.014
        contraction: 1.078
        fp32: 0.9967
        half: 0.97
        int8: 1.112
        energy: 0.9881
        process_slope: 0.9973
        matmul: 1.109
        batched_matmul: 1.037
        tail: 1.024
        conv: 0.9741
        pointwise_conv: 1.007
        stem_conv: 0.9818
        winograd: 0.9905
        conv_memory: 1.02
        elementwise_memory: 1.005
        stem_memory: 0.9914
