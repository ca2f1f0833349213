# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  v100-pcie:
    any:
      factors:
        memory: 1.013
        energy: 0.9744
        contraction: 0.9806
        fp32: 0.981
        matmul: 0.985
        batched_memory: 1.009
        elementwise_memory: 1.003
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
        calibrated: 1.136
      factors:
        energy: 0.9744
        lone_energy: 1.043
        contraction: 0.9951
        fp32: 0.9952
        matmul: 0.9667
        batched_matmul: 1.004
        tail: 1.002
        batched_memory: 1.02
        elementwise_memory: 1.009
        softmax_memory: 0.9968
