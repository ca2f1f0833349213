# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/gpu:
    any:
      vendors: [nvidia]
      spread:
        calibrated: 1.201
        extrapolated: 1.15
        transferred: 1.46
        uncalibrated: 1.534
      factors:
        step_call: 1.551
        backward_call: 0.8636
        update_call: 1.021
        step_compute: 1.094
        step_issue: 1.283
        step_memory: 1.094
        step_energy: 0.9486
        matmul_gradient: 0.9208
        conv_gradient: 0.9431
        pointwise_gradient: 0.9523
        stem_gradient: 0.9579
        grouped_gradient: 1.441
        grouped_nhwc_gradient: 1.006
        grouped_odd_gradient: 1.556
        depthwise_gradient: 0.9214
        depthwise_nhwc_gradient: 1.134
        depthwise_fp32_gradient: 3.29
        depthwise_gradient_slope: 1.103
        strided_gradient: 1.023
        fp32_gradient: 0.8558
        conv_gradient_memory: 1.128
        gradient_layout: 1.133
        attention_gradient: 1.056
        statistics_memory: 0.8604
        statistics_nhwc_memory: 1.196
        statistics: 3.086
        statistics_nhwc: 1.377
        statistics_tail: 1.424
        norm_gradient: 0.9929
        pool_gradient: 0.8991
        scatter: 1.005
        gradient_sum: 0.9109
        map_gradient: 0.8561
        update_memory: 1.101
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
        calibrated: 1.201
        extrapolated: 1.15
        transferred: 1.188
        uncalibrated: 1.303
      factors:
        step_call: 1.551
        backward_call: 0.8636
        update_call: 1.021
        step_compute: 1.004
        step_issue: 1.01
        matmul_gradient: 0.9967
        grouped_gradient: 1.005
        grouped_odd_gradient: 1.026
        depthwise_fp32_gradient: 1.535
        depthwise_gradient_slope: 1.004
        fp32_gradient: 0.9978
        statistics_memory: 0.9978
        statistics_nhwc_memory: 1.003
        statistics: 1.067
        statistics_nhwc: 1.019
        statistics_tail: 1.021
        map_gradient: 0.9978
