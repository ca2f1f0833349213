# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/h100-pcie:
    any:
      factors:
        step_compute: 1.017
        step_issue: 0.9838
        step_energy: 0.9974
        matmul_gradient: 1.013
    torch-eager:
      timed_on:
      - {models: 3}
      rows: 6
      precisions: [tf32, fp16, amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, layer-norm, group-norm, softmax, pool, reduce, gather, concat, elementwise, copy]
      sorts:
        convolutional-training: [tf32, amp-fp16]
        dense-training: [tf32, fp16]
      most_weights: 1337 MB
      least_macs: 7.77570484e+12
      most_macs: 4.1399454e+13
      least_batch: 64
      most_batch: 1280
      spread:
        calibrated: 1.201
      factors:
        step_compute: 1.004
        step_issue: 0.9959
        step_energy: 0.9974
        matmul_gradient: 1.003
        statistics_memory: 0.9978
        norm_gradient: 0.9976
