# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  ampere:
    any:
      factors:
        launch: 1.141
        memory: 0.9819
        streaming: 1.004
        cache: 1.053
        issue: 1.045
        energy: 1.006
        contraction: 0.9862
        tf32: 0.9945
        half: 0.9867
        int8: 1.007
        matmul: 0.9872
        batched_matmul: 1.013
        feed: 1.006
        tail: 1.072
        unaligned: 0.9778
        matmul_memory: 1.06
        batched_memory: 1.003
        unaligned_memory: 0.9967
        conv: 0.9368
        pointwise_conv: 0.963
        stem_conv: 1.015
        conv_memory: 1.034
        stem_memory: 1.009
        conv_layout: 1.044
        pointwise_layout: 0.9923
        pointwise_odd_layout: 1.039
        channel_padding: 0.9674
        grouped_conv: 0.9651
        grouped_nhwc: 0.9934
        grouped_odd: 0.9806
        depthwise: 1.027
        depthwise_nhwc: 0.9651
        depthwise_nhwc_slope: 0.9977
        depthwise_nhwc_output: 0.9923
        depthwise_memory: 1.092
        attention: 1.038
        attention_mask: 0.9745
        strided: 0.9196
        transposed: 0.9949
        reduce_across: 1.02
        pool_nhwc: 1.012
        fused_index: 1.003
        concat: 1.007
        norm_row: 1.03
        elementwise_memory: 0.9917
        transposed_memory: 0.9938
        batch_norm_memory: 1.003
