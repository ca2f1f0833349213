# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  p4:
    any:
      factors:
        memory: 1.013
        energy: 1.139
        lone_energy: 0.9675
        process_slope: 1.003
        contraction: 0.9916
        fp32: 0.9917
        matmul: 0.9901
        batched_matmul: 1.005
        batched_memory: 0.9919
        elementwise_memory: 1.006
    torch-eager:
      timed_on:
      - {models: 2}
      rows: 3
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      sorts:
        dense: [fp32]
      most_weights: 3098 MB
      least_macs: 1.34003818e+12
      most_macs: 3.5491414e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.167
      factors:
        energy: 1.139
        lone_energy: 0.743
        process_slope: 1.006
        contraction: 0.9979
        fp32: 0.9979
        matmul: 0.9778
        batched_matmul: 1.01
        batched_memory: 0.9818
        elementwise_memory: 1.016
        softmax_memory: 0.9964
