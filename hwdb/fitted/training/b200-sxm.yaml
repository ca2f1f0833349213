# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/b200-sxm:
    any:
      factors:
        step_issue: 0.9741
        statistics: 1.034
        norm_gradient: 0.9927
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
      least_macs: 2.02168326e+13
      most_macs: 9.46273234e+13
      least_batch: 128
      most_batch: 3328
      spread:
        calibrated: 1.201
      factors:
        step_issue: 0.9935
        fp32_gradient: 0.995
        statistics: 1.078
        statistics_tail: 1.012
        norm_gradient: 0.9713
        map_gradient: 0.9913
