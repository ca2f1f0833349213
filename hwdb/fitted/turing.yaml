# Written by scripts/fit.
version: 1
calibrations:
  turing:
    any:
      factors:
        launch: 1.107
        memory: 1.015
        energy: 0.9884
        process_slope: 0.9973
        contraction: 1.081
        fp32: 0.9948
        half: 0.9738
        int8: 1.113
        matmul: 1.111
        batched_matmul: 1.037
        tail: 1.022
        conv: 0.9746
        pointwise_conv: 1.01
        stem_conv: 0.9793
        winograd: 0.9903
        conv_memory: 1.025
        stem_memory: 0.9955
        elementwise_memory: 1.004
