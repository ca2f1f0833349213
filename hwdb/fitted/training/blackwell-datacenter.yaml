# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/blackwell-datacenter:
    any:
      factors:
        step_issue: 0.9741
        fp32_gradient: 0.995
        statistics: 1.078
        statistics_tail: 1.012
        norm_gradient: 0.9713
        map_gradient: 0.9913
