# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  ada:
    any:
      factors:
        launch: 0.8748
        memory: 0.9369
        streaming: 0.9717
        cache: 1.042
        issue: 1.057
        energy: 1.017
        process_slope: 0.9966
        contraction: 1.051
        fp32: 1.016
        tf32: 1.002
        half: 0.9955
        fp8: 1.025
        int8: 1.011
        matmul: 1.019
        feed: 1.003
        tail: 1.026
        tail_slope: 1.013
        unaligned: 0.9835
        matmul_memory: 1.019
        batched_memory: 0.9881
        unaligned_memory: 0.9853
        conv: 1.07
        pointwise_conv: 1.011
        conv_memory: 1.045
        stem_memory: 1.025
        conv_layout: 0.9328
        pointwise_layout: 0.9516
        pointwise_odd_layout: 0.9268
        channel_padding: 0.9885
        grouped_conv: 0.9955
        grouped_nhwc: 1.037
        grouped_odd: 1.023
        grouped_slope: 0.9958
        depthwise_memory: 0.9972
        attention: 0.9509
        attention_mask: 0.9592
        attention_memory: 0.9596
        norm_row: 0.9941
        transposed_memory: 0.9943
        batch_norm_memory: 1.01
        norm_memory: 0.988
        group_norm_memory: 0.9944
        reduce_memory: 1.003
