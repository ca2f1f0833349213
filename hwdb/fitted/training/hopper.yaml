# Written by `scripts/fit training`, from data with this SHA-256:
# 9049815b0cd4bc7dc39632860b402348ff7d762d197ed74dfe29ec100d81aa5a
version: 1
calibrations:
  training/hopper:
    any:
      factors:
        step_compute: 1.019
        step_issue: 1.002
        step_memory: 1.03
        matmul_gradient: 0.9613
        pointwise_gradient: 1.025
        grouped_gradient: 1.04
        depthwise_gradient: 1.005
        fp32_gradient: 0.9867
        conv_gradient_memory: 1.008
        attention_gradient: 1.006
        statistics_memory: 0.9948
        statistics_nhwc_memory: 1.025
        statistics: 1.005
        norm_gradient: 0.995
        gradient_sum: 1.005
        map_gradient: 1.038
