# Written by scripts/fit.
version: 1
calibrations:
  v100-pcie:
    any:
      factors:
        memory: 1.014
        energy: 0.9825
        contraction: 0.9786
        fp32: 0.979
        matmul: 0.9884
        batched_matmul: 0.9977
        batched_memory: 1.01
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
        energy: 0.9825
        lone_energy: 1.031
        contraction: 0.9946
        fp32: 0.9947
        matmul: 0.974
        batched_matmul: 0.9949
        batched_memory: 1.022
        elementwise_memory: 1.008
        softmax_memory: 0.9977
