# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/gpu:
    any:
      vendors: [nvidia]
      spread:
        calibrated: 1.202
        extrapolated: 1.148
        transferred: 1.461
        uncalibrated: 1.535
      factors:
        step_call: 1.556
        backward_call: 0.8703
        update_call: 1.025
        step_compute: 1.088
        step_issue: 1.237
        step_memory: 1.081
        step_energy: 0.9434
        matmul_gradient: 0.9255
        conv_gradient: 0.9479
        pointwise_gradient: 0.9589
        stem_gradient: 0.9557
        grouped_gradient: 1.438
        grouped_nhwc_gradient: 1.005
        grouped_odd_gradient: 1.563
        depthwise_gradient: 0.9437
        depthwise_nhwc_gradient: 1.135
        depthwise_fp32_gradient: 3.279
        depthwise_gradient_slope: 1.128
        strided_gradient: 1.023
        fp32_gradient: 0.8584
        conv_gradient_memory: 1.131
        gradient_layout: 1.149
        attention_gradient: 1.038
        statistics_memory: 0.862
        statistics_nhwc_memory: 1.152
        statistics: 3.047
        statistics_nhwc: 1.491
        statistics_tail: 1.432
        norm_gradient: 0.9702
        pool_gradient: 0.9078
        scatter: 0.9592
        gradient_sum: 0.9294
        map_gradient: 0.8835
        update_memory: 1.104
    torch-eager:
      rows: 383
      precisions: [fp32, tf32, fp16, amp-fp16, amp-bf16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, elementwise, copy, sequential]
      sorts:
        convolutional-training: [fp32, tf32, fp16, amp-fp16, amp-bf16]
        dense-training: [fp32, tf32, fp16, amp-fp16]
      most_weights: 3098 MB
      least_macs: 1.06978176e+10
      most_macs: 1.28534317e+14
      least_batch: 1
      most_batch: 3328
      spread:
        calibrated: 1.202
        extrapolated: 1.148
        transferred: 1.19
        uncalibrated: 1.304
      factors:
        step_call: 1.556
        backward_call: 0.8703
        update_call: 1.025
        step_compute: 1.003
        step_issue: 1.009
        matmul_gradient: 0.9969
        grouped_gradient: 1.005
        grouped_odd_gradient: 1.026
        depthwise_fp32_gradient: 1.533
        depthwise_gradient_slope: 1.005
        fp32_gradient: 0.9978
        gradient_layout: 1.002
        statistics_memory: 0.9979
        statistics_nhwc_memory: 1.002
        statistics: 1.066
        statistics_nhwc: 1.023
        statistics_tail: 1.021
