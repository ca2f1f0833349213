# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  blackwell:
    any:
      factors:
        launch: 0.9839
        memory: 1.019
        streaming: 0.9921
        cache: 1.006
        issue: 1.122
        energy: 0.9934
        contraction: 1.025
        tf32: 1.023
        half: 1.016
        fp8: 0.9792
        int8: 1.007
        matmul: 1.003
        feed: 1.002
        unaligned: 1.01
        matmul_memory: 1.067
        batched_memory: 0.9782
        unaligned_memory: 0.9937
        conv: 1.013
        pointwise_conv: 1.054
        conv_memory: 0.9637
        stem_memory: 1.017
        conv_layout: 1.034
        pointwise_layout: 1.006
        pointwise_odd_layout: 1.028
        channel_padding: 0.9753
        grouped_conv: 0.9569
        grouped_nhwc: 1.005
        grouped_odd: 1.027
        grouped_slope: 1.013
        depthwise: 1.043
        depthwise_nhwc: 1.006
        depthwise_nhwc_slope: 1.003
        depthwise_memory: 0.9228
        attention: 0.9638
        attention_score: 1.008
        attention_mask: 1.05
        attention_memory: 1.057
        strided: 1.028
        transposed: 1.004
        pool_nhwc: 0.9777
        interpolate: 0.9979
        concat: 0.9934
        norm_row: 0.9889
        elementwise_memory: 0.9907
        transposed_memory: 1.009
        batch_norm_memory: 0.993
        norm_memory: 1.005
        group_norm_memory: 1.009
        softmax_memory: 1.003
        concat_memory: 0.9949
