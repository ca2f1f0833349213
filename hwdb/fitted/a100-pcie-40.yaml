# Written by scripts/fit.
version: 1
calibrations:
  a100-pcie-40:
    any:
      factors:
        memory: 1.014
        energy: 0.9946
        matmul: 1.002
        batched_matmul: 0.9975
        elementwise_memory: 1.003
    torch-compile:
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.123
      factors:
        matmul: 0.992
        batched_matmul: 1.005
    torch-eager:
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.125
      factors:
        energy: 0.9931
        lone_energy: 1.026
        matmul: 1.013
        batched_matmul: 0.9893
        tail: 1.006
        batched_memory: 1.017
        elementwise_memory: 1.008
