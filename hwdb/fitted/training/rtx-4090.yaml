# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/rtx-4090:
    any:
      factors:
        step_compute: 1.002
        step_memory: 1.008
        matmul_gradient: 1.013
        statistics_memory: 0.9973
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
      least_macs: 2.72149669e+12
      most_macs: 1.03498635e+13
      least_batch: 16
      most_batch: 448
      spread:
        calibrated: 1.201
      factors:
        step_memory: 1.003
        matmul_gradient: 1.003
        conv_gradient: 0.9946
        fp32_gradient: 0.9818
        statistics_memory: 0.9894
        norm_gradient: 1.013
        map_gradient: 1.008
