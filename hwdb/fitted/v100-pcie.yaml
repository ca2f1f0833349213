# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  v100-pcie:
    any:
      factors:
        memory: 1.004
        energy: 0.9886
        contraction: 0.9723
        fp32: 0.9726
        matmul: 0.9808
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
        calibrated: 1.178
      factors:
        energy: 0.9886
        lone_energy: 1.053
        contraction: 0.993
        fp32: 0.9931
        matmul: 0.9574
        padding_slope: 1.002
        tail: 1.003
        batched_memory: 1.002
        elementwise_memory: 1.003
