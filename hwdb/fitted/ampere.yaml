# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  ampere:
    any:
      factors:
        launch: 1.091
        memory: 0.9978
        streaming: 1.008
        cache: 1.067
        issue: 0.9931
        energy: 1.004
        contraction: 0.9625
        half: 0.9888
        int8: 0.9754
        matmul: 0.9487
        batched_matmul: 0.9956
        feed: 1.003
        tail: 1.058
        unaligned: 0.9775
        matmul_memory: 1.054
        batched_memory: 1.042
        unaligned_memory: 1.032
        conv: 0.9692
        pointwise_conv: 0.965
        stem_conv: 1.025
        conv_memory: 1.046
        stem_memory: 1.008
        conv_layout: 1.026
        pointwise_layout: 0.9846
        pointwise_odd_layout: 1.04
        channel_padding: 0.9668
        grouped_conv: 0.9672
        grouped_odd: 0.9825
        depthwise: 1.022
        depthwise_nhwc: 0.9684
        depthwise_nhwc_slope: 0.9977
        depthwise_nhwc_output: 0.9936
        depthwise_memory: 1.084
        attention: 1.027
        attention_mask: 0.9808
        strided: 0.9667
        transposed: 0.9928
        reduce_across: 0.9962
        pool_nhwc: 1.015
        fused_index: 1.003
        concat: 1.006
        norm_row: 1.022
        elementwise_memory: 0.9915
        transposed_memory: 0.9942
        concat_memory: 1.003
