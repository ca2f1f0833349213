# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/a100-pcie-80:
    any:
      factors:
        step_compute: 1.037
        step_issue: 0.9765
        step_memory: 0.9859
        step_energy: 0.9551
        matmul_gradient: 1.032
    torch-eager:
      timed_on:
      - {models: 5}
      rows: 10
      precisions: [fp32, tf32, fp16, amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, layer-norm, group-norm, softmax, pool, reduce, gather, concat, elementwise, copy]
      sorts:
        convolutional-training: [tf32, amp-fp16]
        dense-training: [fp32, tf32, fp16]
      most_weights: 3098 MB
      least_macs: 1.10425958e+12
      most_macs: 4.1399454e+13
      least_batch: 1
      most_batch: 1280
      spread:
        calibrated: 1.191
      factors:
        step_compute: 1.009
        step_issue: 0.9941
        step_memory: 0.9949
        step_energy: 0.9551
        matmul_gradient: 1.008
        fp32_gradient: 0.9878
        statistics_memory: 0.9969
        map_gradient: 0.9887
