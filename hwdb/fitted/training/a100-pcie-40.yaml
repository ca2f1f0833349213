# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/a100-pcie-40:
    any:
      factors:
        step_compute: 1.006
        step_issue: 0.9905
        step_memory: 0.9931
        step_energy: 1.004
        matmul_gradient: 1.019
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
      least_macs: 4.37383397e+12
      most_macs: 1.77426231e+13
      least_batch: 28
      most_batch: 720
      spread:
        calibrated: 1.201
      factors:
        step_issue: 0.9976
        step_memory: 0.9975
        step_energy: 1.004
        matmul_gradient: 1.005
        fp32_gradient: 0.9856
        statistics_memory: 0.9927
        norm_gradient: 1.005
        map_gradient: 0.9952
