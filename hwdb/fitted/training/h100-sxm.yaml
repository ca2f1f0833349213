# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/h100-sxm:
    any:
      factors:
        step_compute: 1.007
        step_issue: 1.013
        step_memory: 1.028
        step_energy: 1.013
        matmul_gradient: 0.9825
        statistics_nhwc_memory: 1.005
        map_gradient: 1.007
    torch-eager:
      timed_on:
      - {models: 9}
      rows: 90
      precisions: [fp32, tf32, fp16, amp-fp16, amp-bf16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, elementwise, copy]
      sorts:
        convolutional-training: [tf32, amp-fp16, amp-bf16]
        dense-training: [fp32, tf32, fp16, amp-fp16]
      most_weights: 3098 MB
      least_macs: 1.21495388e+10
      most_macs: 7.34481809e+13
      least_batch: 1
      most_batch: 1280
      spread:
        calibrated: 1.304
      factors:
        step_issue: 1.003
        step_memory: 1.01
        step_energy: 1.013
        matmul_gradient: 0.9956
        pointwise_gradient: 1.011
        grouped_gradient: 1.02
        depthwise_fp32_gradient: 1.108
        fp32_gradient: 0.9948
        conv_gradient_memory: 1.005
        statistics_memory: 0.9972
        statistics_nhwc_memory: 1.019
        norm_gradient: 1.008
        gradient_sum: 1.006
        map_gradient: 1.029
