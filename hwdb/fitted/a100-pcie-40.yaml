# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  a100-pcie-40:
    any:
      factors:
        memory: 1.012
        energy: 0.997
        contraction: 0.9921
        fp32: 0.992
        batched_matmul: 0.9947
        elementwise_memory: 1.003
    torch-compile:
      timed_on:
      - {models: 2}
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.176
      factors:
        contraction: 0.9967
        fp32: 0.9967
        matmul: 0.9835
        batched_matmul: 1.004
    torch-eager:
      timed_on:
      - {models: 2}
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.18
      factors:
        energy: 0.9968
        lone_energy: 1.021
        matmul: 1.016
        batched_matmul: 0.9839
        tail: 1.007
        elementwise_memory: 1.009
