# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  blackwell:
    any:
      factors:
        launch: 0.9205
        memory: 1.015
        streaming: 0.9911
        cache: 0.9863
        issue: 1.093
        energy: 0.9912
        contraction: 1.012
        tf32: 1.015
        half: 1.014
        fp8: 0.9792
        int8: 1.005
        matmul: 0.9926
        feed: 1.002
        tail: 0.9948
        unaligned: 1.01
        matmul_memory: 1.058
        batched_memory: 0.9755
        unaligned_memory: 0.9924
        conv: 1.005
        pointwise_conv: 1.056
        stem_conv: 1.048
        conv_memory: 0.9515
        stem_memory: 1.005
        conv_layout: 1.026
        pointwise_layout: 1.005
        pointwise_odd_layout: 1.028
        channel_padding: 0.9758
        grouped_conv: 0.9559
        grouped_nhwc: 1.004
        grouped_odd: 1.029
        grouped_slope: 1.012
        depthwise: 1.042
        depthwise_nhwc: 1.01
        depthwise_memory: 0.9216
        attention: 0.9698
        attention_score: 1.01
        attention_mask: 1.056
        attention_memory: 1.056
        strided: 1.027
        pool_nhwc: 0.9755
        interpolate: 0.9943
        concat: 0.9921
        norm_row: 0.9879
        elementwise_memory: 0.9912
        transposed_memory: 1.01
        batch_norm_memory: 0.993
        norm_memory: 1.005
        group_norm_memory: 1.009
        softmax_memory: 1.003
        concat_memory: 0.9949
