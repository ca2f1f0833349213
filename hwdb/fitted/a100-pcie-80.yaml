# Written by scripts/fit.
version: 1
calibrations:
  a100-pcie-80:
    any:
      factors:
        memory: 1.016
        contraction: 0.989
        fp32: 0.989
        energy: 1.002
        matmul: 1.004
        batched_matmul: 0.9877
        elementwise_memory: 1.004
    torch-eager:
      factors:
        contraction: 0.9972
        fp32: 0.9972
        energy: 1.002
        matmul: 1.009
        batched_matmul: 0.9725
        softmax: 0.9387
        elementwise_memory: 1.012
