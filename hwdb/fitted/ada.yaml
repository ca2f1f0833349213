# Written by scripts/fit.
version: 1
calibrations:
  ada:
    any:
      factors:
        launch: 0.8719
        memory: 0.9598
        streaming: 0.9746
        cache: 1.015
        issue: 1.043
        energy: 1.005
        contraction: 0.996
        fp32: 1.01
        half: 0.9824
        fp8: 1.033
        int8: 0.9708
        matmul: 1.035
        padding_slope: 0.997
        feed: 1.002
        tail: 0.9624
        unaligned: 0.9808
        matmul_memory: 1.022
        batched_memory: 0.9954
        unaligned_memory: 0.9856
        conv: 1.035
        pointwise_conv: 0.992
        conv_memory: 1.039
        stem_memory: 1.007
        conv_layout: 0.9502
        pointwise_layout: 0.9578
        pointwise_odd_layout: 0.922
        channel_padding: 0.979
        grouped_conv: 0.9923
        grouped_nhwc: 1.035
        grouped_odd: 1.026
        grouped_slope: 0.9978
        depthwise_memory: 1.038
        attention: 0.9831
        attention_mask: 0.9756
        attention_memory: 0.9785
        transposed_memory: 0.9966
        batch_norm_memory: 1.003
        norm_memory: 0.9924
        group_norm_memory: 0.9976
        softmax_memory: 1.002
        reduce_memory: 1.004
