# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/hopper:
    any:
      factors:
        step_compute: 1.021
        step_issue: 1.003
        step_memory: 1.035
        matmul_gradient: 0.9627
        pointwise_gradient: 1.022
        grouped_gradient: 1.04
        fp32_gradient: 0.9866
        conv_gradient_memory: 1.005
        attention_gradient: 1.009
        statistics_memory: 0.9939
        statistics_nhwc_memory: 1.028
        statistics: 1.008
        norm_gradient: 1.003
        gradient_sum: 1.007
        map_gradient: 1.036
