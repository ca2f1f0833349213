# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/ampere:
    any:
      factors:
        step_compute: 0.9721
        step_issue: 1.085
        step_memory: 1.026
        matmul_gradient: 1.009
        conv_gradient: 1.006
        pointwise_gradient: 0.9638
        grouped_gradient: 1.007
        grouped_nhwc_gradient: 1.01
        grouped_odd_gradient: 1.026
        depthwise_gradient: 0.9857
        depthwise_nhwc_gradient: 1.019
        depthwise_gradient_slope: 1.005
        fp32_gradient: 0.9868
        conv_gradient_memory: 1.028
        gradient_layout: 1.024
        statistics_memory: 0.9929
        statistics_nhwc_memory: 1.031
        statistics: 0.9616
        statistics_tail: 1.015
        norm_gradient: 1.042
        pool_gradient: 0.9817
        gradient_sum: 0.9958
        map_gradient: 0.9712
