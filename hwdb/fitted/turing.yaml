# Written by scripts/fit.
version: 1
calibrations:
  turing:
    any:
      factors:
        launch: 1.098
        memory: 1.011
        contraction: 1.073
        fp32: 0.9866
        half: 0.9906
        int8: 1.094
        energy: 0.9967
        matmul: 1.127
        batched_matmul: 1.042
        tail: 1.013
        conv: 0.9729
        stem_conv: 0.981
        winograd: 0.9901
        conv_memory: 1.017
        elementwise_memory: 1.004
        stem_memory: 0.9895
