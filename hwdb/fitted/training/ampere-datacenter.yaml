# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/ampere-datacenter:
    any:
      factors:
        step_issue: 0.9707
        step_memory: 0.9734
        step_energy: 0.9936
        matmul_gradient: 0.994
        conv_gradient: 0.9922
        pointwise_gradient: 1.01
        fp32_gradient: 0.9812
        conv_gradient_memory: 0.9915
        statistics_memory: 0.992
        norm_gradient: 0.9787
        map_gradient: 0.9853
