# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/v100-sxm2:
    any:
      factors:
        step_compute: 1.02
        step_issue: 0.9809
        step_memory: 0.983
        matmul_gradient: 1.018
        fp32_gradient: 1.011
    torch-eager:
      timed_on:
      - {models: 5}
      rows: 12
      precisions: [fp32, fp16, amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, layer-norm, group-norm, softmax, pool, reduce, gather, concat, elementwise, copy]
      sorts:
        convolutional-training: [fp32, amp-fp16]
        dense-training: [fp32, fp16]
      most_weights: 1337 MB
      least_macs: 1.36074835e+12
      most_macs: 5.91420772e+12
      least_batch: 8
      most_batch: 256
      spread:
        calibrated: 1.201
      factors:
        step_compute: 1.005
        step_memory: 0.9939
        matmul_gradient: 1.004
        fp32_gradient: 1.045
        statistics_memory: 1.007
        statistics_nhwc_memory: 0.9656
        map_gradient: 0.9856
