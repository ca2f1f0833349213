# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/ampere-datacenter:
    any:
      factors:
        step_issue: 0.9653
        step_memory: 0.9718
        step_energy: 0.9937
        matmul_gradient: 0.9924
        conv_gradient: 0.9932
        pointwise_gradient: 1.012
        fp32_gradient: 0.9822
        conv_gradient_memory: 0.9924
        statistics_memory: 0.9928
        statistics: 1.004
        norm_gradient: 0.9772
        map_gradient: 0.9843
