# Written by scripts/fit.
version: 1
calibrations:
  v100-pcie:
    any:
      factors:
        memory: 1.013
        energy: 0.9823
        contraction: 0.9786
        fp32: 0.9789
        matmul: 0.9883
        batched_matmul: 0.9979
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
        calibrated: 1.122
      factors:
        energy: 0.9823
        lone_energy: 1.032
        contraction: 0.9946
        fp32: 0.9947
        matmul: 0.9739
        batched_matmul: 0.9952
        batched_memory: 1.023
        elementwise_memory: 1.008
        softmax_memory: 0.9974
