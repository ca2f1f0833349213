# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/h200-sxm:
    any:
      factors:
        step_compute: 0.9967
        step_issue: 1.007
        step_memory: 1.005
        matmul_gradient: 0.9675
        attention_gradient: 1.002
        map_gradient: 1.002
    torch-eager:
      timed_on:
      - {models: 7}
      rows: 20
      precisions: [fp32, tf32, fp16, amp-fp16, amp-bf16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, elementwise, copy]
      sorts:
        convolutional-training: [tf32, amp-fp16, amp-bf16]
        dense-training: [fp32, tf32, fp16, amp-fp16]
      most_weights: 2581 MB
      least_macs: 3.11028194e+12
      most_macs: 1.28534317e+14
      least_batch: 32
      most_batch: 2560
      spread:
        calibrated: 1.195
      factors:
        matmul_gradient: 0.9918
        pointwise_gradient: 1.011
        grouped_gradient: 1.02
        depthwise_fp32_gradient: 0.9949
        fp32_gradient: 0.9938
        attention_gradient: 1.009
        statistics_nhwc_memory: 1.009
        norm_gradient: 0.9973
        map_gradient: 1.008
