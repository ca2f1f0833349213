# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/v100-pcie:
    any:
      factors:
        step_compute: 0.986
        step_energy: 0.995
        matmul_gradient: 0.9909
    torch-eager:
      timed_on:
      - {models: 2}
      rows: 3
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, reduce, gather, concat, elementwise, copy]
      sorts:
        dense-training: [fp32]
      most_weights: 3098 MB
      least_macs: 1.10425958e+12
      most_macs: 4.41703834e+12
      least_batch: 1
      most_batch: 8
      spread:
        calibrated: 1.189
      factors:
        step_compute: 0.9965
        step_energy: 0.995
        matmul_gradient: 0.9977
