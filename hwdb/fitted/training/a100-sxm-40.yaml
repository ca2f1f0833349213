# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/a100-sxm-40:
    any:
      factors:
        step_compute: 0.9899
        step_issue: 0.9847
        step_memory: 0.9933
        step_energy: 0.9911
        matmul_gradient: 0.9836
        fp32_gradient: 0.9974
    torch-eager:
      timed_on:
      - {models: 15}
      rows: 32
      precisions: [tf32, fp16, amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, layer-norm, group-norm, softmax, pool, reduce, gather, concat, elementwise, copy]
      sorts:
        convolutional-training: [tf32, fp16, amp-fp16]
        dense-training: [tf32, fp16]
      most_weights: 1337 MB
      least_macs: 1.06978176e+10
      most_macs: 1.77426231e+13
      least_batch: 12
      most_batch: 720
      spread:
        calibrated: 1.351
      factors:
        step_compute: 0.9975
        step_issue: 0.9962
        step_memory: 0.9976
        step_energy: 0.9911
        matmul_gradient: 0.9959
        conv_gradient: 1.006
        pointwise_gradient: 1.004
        fp32_gradient: 0.9897
        gradient_layout: 1.003
        map_gradient: 0.993
