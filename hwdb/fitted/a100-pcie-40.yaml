# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  a100-pcie-40:
    any:
      factors:
        memory: 1.011
        energy: 0.9962
        matmul: 1.004
        batched_matmul: 0.9964
        elementwise_memory: 1.002
    torch-compile:
      timed_on:
      - {models: 2}
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, elementwise, copy]
      sorts:
        dense: [fp32]
      most_weights: 3098 MB
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.141
      factors:
        energy: 1.003
        matmul: 0.9955
        batched_matmul: 1.007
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
        calibrated: 1.142
      factors:
        energy: 0.9928
        lone_energy: 1.02
        matmul: 1.013
        batched_matmul: 0.9854
        tail: 1.006
        batched_memory: 1.016
        elementwise_memory: 1.007
        softmax_memory: 0.9976
