# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/rtx-3090:
    any:
      factors:
        step_compute: 0.9697
        step_issue: 1.072
        step_memory: 1.022
        matmul_gradient: 1.004
        pointwise_gradient: 0.9913
        grouped_nhwc_gradient: 1.003
        grouped_odd_gradient: 1.011
        depthwise_gradient: 0.9966
        conv_gradient_memory: 1.008
        gradient_layout: 1.006
        statistics_nhwc_memory: 1.009
        norm_gradient: 1.009
        pool_gradient: 0.9951
        gradient_sum: 0.9972
        map_gradient: 0.9912
    torch-eager:
      timed_on:
      - {models: 86}
      rows: 177
      precisions: [tf32, fp16, amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, layer-norm, group-norm, softmax, pool, reduce, gather, concat, elementwise, copy, sequential]
      sorts:
        convolutional-training: [tf32, amp-fp16]
        dense-training: [tf32, fp16, amp-fp16]
      most_weights: 1337 MB
      least_macs: 3.43792927e+10
      most_macs: 1.73254115e+13
      least_batch: 16
      most_batch: 512
      spread:
        calibrated: 1.171
      factors:
        step_compute: 0.9923
        step_issue: 1.018
        step_memory: 1.008
        conv_gradient: 1.007
        pointwise_gradient: 0.9657
        grouped_gradient: 1.007
        grouped_nhwc_gradient: 1.01
        grouped_odd_gradient: 1.026
        depthwise_gradient: 0.9865
        depthwise_nhwc_gradient: 1.02
        depthwise_gradient_slope: 1.005
        fp32_gradient: 0.9871
        conv_gradient_memory: 1.03
        gradient_layout: 1.023
        statistics_memory: 0.994
        statistics_nhwc_memory: 1.036
        statistics: 0.9645
        statistics_tail: 1.015
        norm_gradient: 1.037
        pool_gradient: 0.9805
        gradient_sum: 0.9888
        map_gradient: 0.9652
