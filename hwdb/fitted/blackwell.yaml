# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  blackwell:
    any:
      factors:
        launch: 0.9857
        memory: 1.017
        streaming: 0.9921
        cache: 1.008
        issue: 1.086
        energy: 0.9943
        contraction: 1.026
        tf32: 1.023
        half: 1.017
        fp8: 0.9787
        int8: 1.008
        feed: 1.002
        unaligned: 1.008
        matmul_memory: 1.074
        batched_memory: 0.9707
        unaligned_memory: 0.9964
        conv: 1.013
        pointwise_conv: 1.057
        conv_memory: 0.9638
        stem_memory: 1.018
        conv_layout: 1.033
        pointwise_layout: 1.003
        pointwise_odd_layout: 1.033
        channel_padding: 0.9746
        grouped_conv: 0.9568
        grouped_nhwc: 1.006
        grouped_odd: 1.028
        grouped_slope: 1.013
        depthwise: 1.049
        depthwise_nhwc: 1.011
        depthwise_nhwc_slope: 1.003
        depthwise_memory: 0.9228
        attention: 0.9642
        attention_score: 1.013
        attention_mask: 1.051
        attention_memory: 1.054
        strided: 1.036
        transposed: 1.007
        pool_nhwc: 0.9795
        interpolate: 1.002
        concat: 0.995
        elementwise_memory: 0.9907
        transposed_memory: 1.009
        batch_norm_memory: 0.9932
        norm_memory: 1.006
        group_norm_memory: 1.009
        softmax_memory: 1.003
        concat_memory: 0.9952
