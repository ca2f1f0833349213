# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/h200-sxm:
    any:
      factors:
        step_compute: 0.9969
        step_issue: 1.007
        step_memory: 1.003
        step_energy: 0.9968
        matmul_gradient: 0.9678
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
        calibrated: 1.197
      factors:
        step_energy: 0.9968
        matmul_gradient: 0.9918
        pointwise_gradient: 1.012
        grouped_gradient: 1.02
        depthwise_fp32_gradient: 0.996
        fp32_gradient: 0.9937
        attention_gradient: 1.008
        statistics: 0.9953
        norm_gradient: 0.9953
        map_gradient: 1.009
