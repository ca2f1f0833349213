# Written by scripts/fit.
version: 1
calibrations:
  a100-pcie-40:
    any:
      factors:
        memory: 1.016
        contraction: 0.9927
        fp32: 0.9926
        matmul: 0.9976
        elementwise_memory: 1.004
    torch-compile:
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.127
      factors:
        contraction: 0.9976
        fp32: 0.9976
        matmul: 0.9871
    torch-eager:
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.129
      factors:
        matmul: 1.007
        batched_matmul: 0.996
        batched_memory: 1.017
        elementwise_memory: 1.01
