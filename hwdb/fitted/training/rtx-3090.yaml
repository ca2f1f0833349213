# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/rtx-3090:
    any:
      factors:
        step_compute: 0.9721
        step_issue: 1.085
        step_memory: 1.026
        matmul_gradient: 1.009
        pointwise_gradient: 0.9908
        grouped_nhwc_gradient: 1.002
        grouped_odd_gradient: 1.012
        depthwise_gradient: 0.9964
        conv_gradient_memory: 1.007
        gradient_layout: 1.006
        statistics_nhwc_memory: 1.008
        norm_gradient: 1.01
        pool_gradient: 0.9954
        map_gradient: 0.9927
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
        calibrated: 1.173
      factors:
        step_compute: 0.993
        step_issue: 1.021
        step_memory: 1.009
        matmul_gradient: 1.002
        conv_gradient: 1.006
        pointwise_gradient: 0.9638
        grouped_gradient: 1.007
        grouped_nhwc_gradient: 1.01
        grouped_odd_gradient: 1.026
        depthwise_gradient: 0.9857
        depthwise_nhwc_gradient: 1.019
        depthwise_gradient_slope: 1.005
        fp32_gradient: 0.9868
        conv_gradient_memory: 1.028
        gradient_layout: 1.024
        statistics_memory: 0.9929
        statistics_nhwc_memory: 1.031
        statistics: 0.9616
        statistics_tail: 1.015
        norm_gradient: 1.042
        pool_gradient: 0.9817
        gradient_sum: 0.9958
        map_gradient: 0.9712
