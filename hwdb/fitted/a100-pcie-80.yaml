# Written by scripts/fit.
version: 1
calibrations:
  a100-pcie-80:
    any:
      factors:
        memory: 1.016
        contraction: 0.9808
        fp32: 0.9808
        matmul: 0.998
        batched_matmul: 0.9884
        elementwise_memory: 1.004
    torch-eager:
      factors:
        contraction: 0.9952
        fp32: 0.9952
        matmul: 0.9955
        batched_matmul: 0.974
        softmax: 0.9373
        elementwise_memory: 1.012
