# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  ampere:
    any:
      factors:
        launch: 1.073
        memory: 0.9974
        streaming: 1.009
        cache: 1.037
        issue: 0.9954
        energy: 0.9936
        contraction: 0.9738
        tf32: 0.9971
        half: 1.017
        int8: 0.97
        matmul: 0.9663
        feed: 0.996
        tail: 1.043
        unaligned: 0.9752
        matmul_memory: 1.049
        batched_memory: 1.024
        unaligned_memory: 1.029
        conv: 0.9619
        pointwise_conv: 0.9645
        stem_conv: 1.032
        conv_memory: 1.026
        conv_layout: 1.024
        pointwise_layout: 0.9821
        pointwise_odd_layout: 1.037
        channel_padding: 0.9674
        grouped_conv: 0.9732
        grouped_nhwc: 1.002
        grouped_odd: 0.9872
        depthwise: 1.014
        depthwise_nhwc: 0.9709
        depthwise_nhwc_slope: 0.9978
        depthwise_nhwc_output: 0.9942
        depthwise_memory: 1.088
        attention: 1.044
        attention_mask: 0.9853
        strided: 0.9829
        transposed: 0.9933
        pool_nhwc: 1.01
        interpolate: 0.9972
        concat: 1.007
        norm_row: 1.018
        elementwise_memory: 0.9922
        transposed_memory: 0.9933
        batch_norm_memory: 1.002
        concat_memory: 1.002
