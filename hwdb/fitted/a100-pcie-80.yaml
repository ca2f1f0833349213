# Written by scripts/fit.
version: 1
calibrations:
  a100-pcie-80:
    any:
      factors:
        memory: 1.016
        energy: 1.002
        contraction: 0.9891
        fp32: 0.989
        matmul: 1.004
        batched_matmul: 0.9876
        elementwise_memory: 1.004
    torch-eager:
      factors:
        energy: 1.002
        contraction: 0.9973
        fp32: 0.9972
        matmul: 1.009
        batched_matmul: 0.9723
        softmax: 0.9392
        elementwise_memory: 1.012
