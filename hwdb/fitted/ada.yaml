# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  ada:
    any:
      factors:
        launch: 0.8306
        memory: 0.9469
        streaming: 0.9822
        cache: 1.029
        issue: 1.037
        energy: 1.011
        process_slope: 0.9969
        contraction: 1.006
        fp32: 1.013
        tf32: 0.9848
        half: 0.9874
        fp8: 1.028
        int8: 0.994
        matmul: 1.014
        padding_slope: 0.997
        feed: 1.002
        tail: 0.9677
        tail_slope: 1.004
        unaligned: 0.981
        matmul_memory: 1.027
        batched_memory: 0.9679
        unaligned_memory: 0.9815
        conv: 1.057
        pointwise_conv: 0.9911
        conv_memory: 1.046
        stem_memory: 1.011
        conv_layout: 0.938
        pointwise_layout: 0.9534
        pointwise_odd_layout: 0.9289
        channel_padding: 0.9879
        grouped_conv: 0.9948
        grouped_nhwc: 1.035
        grouped_odd: 1.024
        grouped_slope: 0.9955
        depthwise_memory: 1.008
        attention: 0.9855
        attention_mask: 0.9573
        attention_memory: 0.9751
        norm_row: 0.9941
        transposed_memory: 0.9939
        batch_norm_memory: 1.008
        norm_memory: 0.9908
        group_norm_memory: 0.9945
        reduce_memory: 1.004
