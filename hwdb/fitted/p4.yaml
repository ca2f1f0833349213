# Written by scripts/fit.
version: 1
calibrations:
  p4:
    any:
      factors:
        memory: 1.014
        energy: 1.169
        lone_energy: 0.9632
        process_slope: 1.003
        matmul: 0.9954
        batched_matmul: 1.003
        batched_memory: 0.9926
        elementwise_memory: 1.005
    torch-eager:
      rows: 3
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 3.5491414e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.156
      factors:
        energy: 1.169
        lone_energy: 0.7139
        process_slope: 1.007
        matmul: 0.9896
        batched_matmul: 1.008
        batched_memory: 0.9833
        elementwise_memory: 1.015
        softmax_memory: 0.9975
