# Written by scripts/fit.
version: 1
calibrations:
  v100-pcie:
    any:
      factors:
        memory: 1.014
        contraction: 0.9785
        fp32: 0.9788
        energy: 0.9824
        matmul: 0.9883
        batched_matmul: 0.9978
        batched_memory: 1.009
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
        calibrated: 1.156
      factors:
        contraction: 0.9946
        fp32: 0.9947
        energy: 0.9824
        matmul: 0.9738
        batched_matmul: 0.995
        batched_memory: 1.021
        elementwise_memory: 1.008
        softmax_memory: 0.9978
        lone_energy: 1.031
