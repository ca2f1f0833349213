# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/gpu:
    any:
      vendors: [nvidia]
      spread:
        calibrated: 1.204
        extrapolated: 1.149
        transferred: 1.46
        uncalibrated: 1.534
      factors:
        step_call: 1.556
        backward_call: 0.8656
        update_call: 1.022
        step_compute: 1.087
        step_issue: 1.25
        step_memory: 1.08
        step_energy: 0.9436
        matmul_gradient: 0.9256
        conv_gradient: 0.9484
        pointwise_gradient: 0.9609
        stem_gradient: 0.9561
        grouped_gradient: 1.437
        grouped_nhwc_gradient: 1.003
        grouped_odd_gradient: 1.564
        depthwise_gradient: 0.9449
        depthwise_nhwc_gradient: 1.136
        depthwise_fp32_gradient: 3.271
        depthwise_gradient_slope: 1.124
        strided_gradient: 1.025
        fp32_gradient: 0.8568
        conv_gradient_memory: 1.135
        gradient_layout: 1.15
        attention_gradient: 1.037
        statistics_memory: 0.86
        statistics_nhwc_memory: 1.15
        statistics: 3.035
        statistics_nhwc: 1.479
        statistics_tail: 1.433
        norm_gradient: 0.9647
        pool_gradient: 0.9076
        scatter: 0.9593
        gradient_sum: 0.9253
        map_gradient: 0.8985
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
        calibrated: 1.204
        extrapolated: 1.149
        transferred: 1.189
        uncalibrated: 1.303
      factors:
        step_call: 1.556
        backward_call: 0.8656
        update_call: 1.022
        step_compute: 1.003
        step_issue: 1.009
        matmul_gradient: 0.9969
        grouped_gradient: 1.005
        grouped_odd_gradient: 1.026
        depthwise_fp32_gradient: 1.532
        depthwise_gradient_slope: 1.005
        fp32_gradient: 0.9978
        gradient_layout: 1.002
        statistics_memory: 0.9978
        statistics_nhwc_memory: 1.002
        statistics: 1.066
        statistics_nhwc: 1.023
        statistics_tail: 1.021
