# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  p4:
    any:
      factors:
        memory: 1.014
        energy: 1.193
        lone_energy: 0.9667
        process_slope: 1.003
        contraction: 1.013
        fp32: 1.013
        matmul: 0.9922
        batched_matmul: 1.016
        elementwise_memory: 1.004
    torch-eager:
      timed_on:
      - {models: 2}
      rows: 3
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 3.5491414e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.211
      factors:
        energy: 1.193
        lone_energy: 0.7374
        process_slope: 1.008
        contraction: 1.003
        fp32: 1.003
        matmul: 0.9825
        batched_matmul: 1.036
        elementwise_memory: 1.01
