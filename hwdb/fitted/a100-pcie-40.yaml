# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  a100-pcie-40:
    any:
      factors:
        memory: 1.011
        energy: 0.9918
        fp32: 0.9979
        batched_matmul: 0.9956
        attention: 1.002
        elementwise_memory: 1.003
    torch-compile:
      timed_on:
      - {models: 2}
      rows: 4
      precisions: [fp32]
      kernels: [matmul, attention, layer-norm, elementwise]
      sorts:
        dense: [fp32]
      most_weights: 3098 MB
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.14
      factors:
        contraction: 0.9969
        fp32: 0.9969
        matmul: 0.9829
        attention: 1.005
    torch-eager:
      timed_on:
      - {models: 2}
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      sorts:
        dense: [fp32]
      most_weights: 3098 MB
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.144
      factors:
        energy: 0.9935
        lone_energy: 1.023
        contraction: 1.003
        fp32: 1.003
        matmul: 1.019
        batched_matmul: 0.9901
        tail: 1.006
        batched_memory: 1.016
        elementwise_memory: 1.008
        softmax_memory: 0.9973
