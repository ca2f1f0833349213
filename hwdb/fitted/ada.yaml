# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  ada:
    any:
      factors:
        launch: 0.876
        memory: 0.9373
        streaming: 0.9719
        cache: 1.04
        issue: 1.057
        energy: 1.018
        process_slope: 0.9965
        contraction: 1.051
        fp32: 1.016
        tf32: 1.003
        half: 0.9948
        fp8: 1.026
        int8: 1.011
        matmul: 1.019
        feed: 1.002
        tail: 1.023
        tail_slope: 1.012
        unaligned: 0.9836
        matmul_memory: 1.017
        batched_memory: 0.9834
        unaligned_memory: 0.983
        conv: 1.071
        pointwise_conv: 1.012
        conv_memory: 1.047
        stem_memory: 1.025
        conv_layout: 0.9368
        pointwise_layout: 0.9525
        pointwise_odd_layout: 0.9286
        channel_padding: 0.9886
        grouped_conv: 0.9955
        grouped_nhwc: 1.037
        grouped_odd: 1.024
        grouped_slope: 0.9959
        depthwise_memory: 1.002
        attention: 0.9542
        attention_score: 0.9966
        attention_mask: 0.9557
        attention_memory: 0.9598
        norm_row: 0.997
        transposed_memory: 0.9943
        batch_norm_memory: 1.01
        norm_memory: 0.9881
        group_norm_memory: 0.9943
        reduce_memory: 1.003
