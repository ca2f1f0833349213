# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/a100-sxm-80:
    any:
      factors:
        step_compute: 0.9671
        step_issue: 1.019
        step_energy: 0.9932
        matmul_gradient: 0.9603
        pointwise_gradient: 1.004
        fp32_gradient: 1.005
        map_gradient: 1.002
    torch-eager:
      timed_on:
      - {models: 5}
      rows: 12
      precisions: [tf32, fp16, amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, layer-norm, group-norm, softmax, pool, reduce, gather, concat, elementwise, copy]
      sorts:
        convolutional-training: [tf32, amp-fp16]
        dense-training: [tf32, fp16]
      most_weights: 1337 MB
      least_macs: 3.04537299e+12
      most_macs: 4.1399454e+13
      least_batch: 64
      most_batch: 1280
      spread:
        calibrated: 1.201
      factors:
        step_compute: 0.9917
        step_issue: 1.005
        step_energy: 0.9932
        matmul_gradient: 0.9899
        pointwise_gradient: 1.017
        fp32_gradient: 1.018
        statistics_memory: 1.004
        norm_gradient: 0.9919
        map_gradient: 1.008
