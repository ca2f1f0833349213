# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/volta:
    any:
      factors:
        step_compute: 1.005
        step_issue: 0.9798
        step_memory: 0.9815
        matmul_gradient: 1.009
        fp32_gradient: 1.045
        statistics_memory: 1.007
        statistics_nhwc_memory: 0.9656
        map_gradient: 0.983
