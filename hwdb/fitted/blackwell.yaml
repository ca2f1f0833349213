# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  blackwell:
    any:
      factors:
        launch: 0.918
        memory: 1.015
        streaming: 0.9906
        cache: 0.9785
        issue: 1.095
        energy: 0.9918
        contraction: 1.014
        tf32: 1.015
        half: 1.016
        fp8: 0.9797
        int8: 1.005
        matmul: 0.9875
        feed: 1.002
        tail: 0.9909
        unaligned: 1.009
        matmul_memory: 1.055
        batched_memory: 0.9705
        unaligned_memory: 0.9945
        conv: 1.005
        pointwise_conv: 1.052
        stem_conv: 1.057
        conv_memory: 0.9624
        stem_memory: 0.9922
        conv_layout: 1.024
        pointwise_layout: 1.002
        pointwise_odd_layout: 1.028
        channel_padding: 0.9758
        grouped_conv: 0.9548
        grouped_nhwc: 1.003
        grouped_odd: 1.029
        grouped_slope: 1.012
        depthwise: 1.039
        depthwise_nhwc: 1.015
        depthwise_memory: 0.93
        attention: 0.9802
        attention_score: 1.014
        attention_mask: 1.054
        strided: 1.033
        pool_nhwc: 0.9755
        interpolate: 0.9951
        concat: 0.9934
        norm_row: 0.9862
        elementwise_memory: 0.9901
        transposed_memory: 1.012
        batch_norm_memory: 0.9926
        norm_memory: 1.007
        group_norm_memory: 1.009
        softmax_memory: 1.003
        concat_memory: 0.9954
