# Written by scripts/fit.
version: 1
calibrations:
  p4:
    any:
      factors:
        memory: 1.021
        contraction: 1.031
        fp32: 1.03
        matmul: 1.016
        batched_matmul: 1.003
        batched_memory: 0.9933
        elementwise_memory: 1.006
    torch-eager:
      rows: 3
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 3.5491414e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.169
      factors:
        memory: 1.002
        contraction: 1.008
        fp32: 1.007
        matmul: 1.037
        batched_matmul: 1.007
        batched_memory: 0.9849
        elementwise_memory: 1.018
