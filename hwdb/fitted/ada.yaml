# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  ada:
    any:
      factors:
        launch: 0.8844
        memory: 0.9365
        streaming: 0.9713
        cache: 1.04
        issue: 1.058
        energy: 1.019
        process_slope: 0.9964
        contraction: 1.05
        fp32: 1.016
        tf32: 1.004
        half: 0.9932
        fp8: 1.026
        int8: 1.011
        matmul: 1.018
        feed: 1.002
        tail: 1.02
        tail_slope: 1.013
        unaligned: 0.9833
        matmul_memory: 1.017
        batched_memory: 0.9828
        unaligned_memory: 0.9826
        conv: 1.071
        pointwise_conv: 1.013
        conv_memory: 1.049
        stem_memory: 1.025
        conv_layout: 0.9363
        pointwise_layout: 0.9526
        pointwise_odd_layout: 0.9284
        channel_padding: 0.9885
        grouped_conv: 0.9957
        grouped_nhwc: 1.037
        grouped_odd: 1.024
        grouped_slope: 0.9959
        depthwise_memory: 1.002
        attention: 0.9559
        attention_score: 0.997
        attention_mask: 0.9555
        attention_memory: 0.9573
        norm_row: 0.9969
        transposed_memory: 0.994
        batch_norm_memory: 1.01
        norm_memory: 0.988
        group_norm_memory: 0.9944
        reduce_memory: 1.003
