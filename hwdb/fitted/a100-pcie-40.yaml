# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  a100-pcie-40:
    any:
      factors:
        memory: 1.016
        energy: 0.988
        matmul: 1.002
        batched_matmul: 0.9958
        elementwise_memory: 1.004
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
        calibrated: 1.134
      factors:
        energy: 0.9968
        contraction: 0.9952
        fp32: 0.9953
        matmul: 0.9769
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
        calibrated: 1.139
      factors:
        energy: 0.9911
        lone_energy: 1.029
        contraction: 1.005
        fp32: 1.005
        matmul: 1.029
        batched_matmul: 0.9906
        tail: 1.007
        batched_memory: 1.017
        elementwise_memory: 1.01
        softmax_memory: 0.9979
