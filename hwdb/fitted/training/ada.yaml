# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/ada:
    any:
      factors:
        step_compute: 1.015
        step_memory: 1.013
        step_energy: 1.005
        matmul_gradient: 1.021
        conv_gradient: 0.9946
        fp32_gradient: 0.9818
        statistics_memory: 0.9894
        norm_gradient: 1.017
        map_gradient: 1.016
