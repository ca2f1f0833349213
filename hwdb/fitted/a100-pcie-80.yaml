# Written by scripts/fit.
version: 1
calibrations:
  a100-pcie-80:
    any:
      factors:
        memory: 1.013
        contraction: 0.9893
        fp32: 0.9893
        matmul: 1.004
        batched_matmul: 0.9876
        elementwise_memory: 1.004
    torch-eager:
      factors:
        contraction: 0.9973
        fp32: 0.9973
        matmul: 1.01
        batched_matmul: 0.9724
        softmax: 0.9308
        elementwise_memory: 1.01
