# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/ada:
    any:
      factors:
        step_compute: 1.013
        step_memory: 1.013
        step_energy: 1.005
        matmul_gradient: 1.02
        conv_gradient: 0.9944
        fp32_gradient: 0.9819
        statistics_memory: 0.9891
        norm_gradient: 1.016
        map_gradient: 1.015
