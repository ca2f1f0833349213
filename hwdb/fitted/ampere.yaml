# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  ampere:
    any:
      factors:
        launch: 1.072
        memory: 0.9974
        streaming: 1.009
        cache: 1.037
        issue: 0.9958
        energy: 0.9934
        contraction: 0.9742
        tf32: 0.9967
        half: 1.017
        int8: 0.9701
        matmul: 0.9662
        feed: 0.996
        tail: 1.045
        unaligned: 0.9753
        matmul_memory: 1.049
        batched_memory: 1.026
        unaligned_memory: 1.03
        conv: 0.9608
        pointwise_conv: 0.964
        stem_conv: 1.032
        conv_memory: 1.025
        conv_layout: 1.024
        pointwise_layout: 0.9825
        pointwise_odd_layout: 1.037
        channel_padding: 0.9679
        grouped_conv: 0.9729
        grouped_nhwc: 1.002
        grouped_odd: 0.9872
        depthwise: 1.015
        depthwise_nhwc: 0.9706
        depthwise_nhwc_slope: 0.9978
        depthwise_nhwc_output: 0.9941
        depthwise_memory: 1.088
        attention: 1.045
        attention_mask: 0.9854
        strided: 0.9823
        transposed: 0.9891
        pool_nhwc: 1.01
        interpolate: 0.9972
        concat: 1.008
        norm_row: 1.018
        elementwise_memory: 0.9918
        transposed_memory: 0.9942
        batch_norm_memory: 1.002
