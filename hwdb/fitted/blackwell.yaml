# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  blackwell:
    any:
      factors:
        launch: 0.9231
        memory: 1.016
        streaming: 0.9904
        cache: 0.9873
        issue: 1.127
        energy: 0.9911
        contraction: 1.028
        tf32: 1.018
        half: 1.026
        fp8: 0.981
        int8: 1.004
        matmul: 0.9864
        feed: 1.003
        tail: 0.9897
        unaligned: 1.009
        matmul_memory: 1.064
        unaligned_memory: 0.9769
        conv: 0.9917
        pointwise_conv: 1.049
        stem_conv: 1.063
        conv_memory: 0.9723
        stem_memory: 0.9874
        conv_layout: 1.011
        pointwise_odd_layout: 1.026
        channel_padding: 0.9775
        grouped_conv: 0.9524
        grouped_odd: 1.027
        grouped_slope: 1.011
        depthwise: 1.041
        depthwise_nhwc: 1.013
        depthwise_memory: 0.926
        attention: 1.013
        attention_score: 1.023
        attention_mask: 1.063
        strided: 1.033
        transposed: 0.9957
        pool_nhwc: 0.9758
        interpolate: 0.9957
        concat: 0.9898
        norm_row: 0.9871
        elementwise_memory: 0.9901
        transposed_memory: 1.013
        batch_norm_memory: 0.9927
        norm_memory: 1.009
        group_norm_memory: 1.009
        concat_memory: 0.9962
        copy_memory: 1.002
