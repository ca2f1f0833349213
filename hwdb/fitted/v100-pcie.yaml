# Written by scripts/fit.
version: 1
calibrations:
  v100-pcie:
    any:
      factors:
        memory: 1.015
        contraction: 0.9757
        fp32: 0.976
        energy: 0.9979
        matmul: 0.9878
        batched_matmul: 0.9971
        batched_memory: 1.008
        elementwise_memory: 1.003
    torch-eager:
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.126
      factors:
        contraction: 0.9939
        fp32: 0.994
        matmul: 0.9729
        batched_matmul: 0.9936
        batched_memory: 1.017
        elementwise_memory: 1.009
        softmax_memory: 0.9979
