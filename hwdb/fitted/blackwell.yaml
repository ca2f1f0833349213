# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  blackwell:
    any:
      factors:
        launch: 0.9833
        memory: 1.019
        streaming: 0.9922
        cache: 1.006
        issue: 1.121
        energy: 0.9931
        contraction: 1.025
        tf32: 1.023
        half: 1.017
        fp8: 0.9792
        int8: 1.008
        matmul: 1.004
        feed: 1.002
        unaligned: 1.01
        matmul_memory: 1.067
        batched_memory: 0.9799
        unaligned_memory: 0.9927
        conv: 1.013
        pointwise_conv: 1.054
        conv_memory: 0.9634
        stem_memory: 1.017
        conv_layout: 1.034
        pointwise_layout: 1.006
        pointwise_odd_layout: 1.028
        channel_padding: 0.9756
        grouped_conv: 0.9568
        grouped_nhwc: 1.005
        grouped_odd: 1.027
        grouped_slope: 1.013
        depthwise: 1.044
        depthwise_nhwc: 1.007
        depthwise_nhwc_slope: 1.003
        depthwise_memory: 0.9232
        attention: 0.9636
        attention_score: 1.008
        attention_mask: 1.05
        attention_memory: 1.059
        strided: 1.027
        transposed: 1.004
        pool_nhwc: 0.9778
        concat: 0.9924
        norm_row: 0.989
        elementwise_memory: 0.9907
        transposed_memory: 1.009
        batch_norm_memory: 0.9931
        norm_memory: 1.005
        group_norm_memory: 1.009
        softmax_memory: 1.003
        concat_memory: 0.995
