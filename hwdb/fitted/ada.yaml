# Written by scripts/fit.
version: 1
calibrations:
  ada:
    any:
      factors:
        launch: 0.8713
        memory: 0.9592
        cache: 1.015
        issue: 1.042
        contraction: 0.9962
        fp32: 1.01
        half: 0.9827
        fp8: 1.033
        int8: 0.9708
        energy: 1.005
        matmul: 1.035
        padding_slope: 0.997
        feed: 1.002
        tail: 0.9625
        unaligned: 0.9808
        matmul_memory: 1.023
        batched_memory: 0.9961
        conv: 1.034
        pointwise_conv: 0.9917
        conv_memory: 1.039
        conv_layout: 0.9506
        pointwise_layout: 0.958
        grouped_conv: 0.9922
        grouped_nhwc: 1.035
        grouped_odd: 1.026
        depthwise_memory: 1.037
        attention: 0.9846
        attention_mask: 0.9779
        attention_memory: 0.9782
        transposed_memory: 0.996
        batch_norm_memory: 1.003
        norm_memory: 0.9926
        group_norm_memory: 0.9976
        softmax_memory: 1.002
        reduce_memory: 1.004
        unaligned_memory: 0.9872
        stem_memory: 1.006
        channel_padding: 0.9776
        pointwise_odd_layout: 0.9227
        streaming: 0.9747
