# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/ampere:
    any:
      factors:
        step_compute: 0.9697
        step_issue: 1.072
        step_memory: 1.022
        matmul_gradient: 1.004
        conv_gradient: 1.007
        pointwise_gradient: 0.9657
        grouped_gradient: 1.007
        grouped_nhwc_gradient: 1.01
        grouped_odd_gradient: 1.026
        depthwise_gradient: 0.9865
        depthwise_nhwc_gradient: 1.02
        depthwise_gradient_slope: 1.005
        fp32_gradient: 0.9871
        conv_gradient_memory: 1.03
        gradient_layout: 1.023
        statistics_memory: 0.994
        statistics_nhwc_memory: 1.036
        statistics: 0.9645
        statistics_tail: 1.015
        norm_gradient: 1.037
        pool_gradient: 0.9805
        gradient_sum: 0.9888
        map_gradient: 0.9652
