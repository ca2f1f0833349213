# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/ampere-datacenter:
    any:
      factors:
        step_issue: 0.9661
        step_memory: 0.9715
        step_energy: 0.9938
        matmul_gradient: 0.9929
        conv_gradient: 0.9931
        pointwise_gradient: 1.011
        fp32_gradient: 0.9819
        conv_gradient_memory: 0.9921
        statistics_memory: 0.9927
        statistics: 1.004
        norm_gradient: 0.9774
        map_gradient: 0.9848
