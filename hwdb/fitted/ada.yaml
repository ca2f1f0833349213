# Written by scripts/fit.
version: 1
calibrations:
  ada:
    any:
      factors:
        launch: 0.8687
        memory: 0.9604
        cache: 1.002
        issue: 1.043
        contraction: 1.005
        fp32: 1.04
        half: 0.9689
        fp8: 1.037
        int8: 0.961
        energy: 1.038
        process_slope: 0.9979
        matmul: 1.039
        batched_matmul: 1.002
        padding_slope: 0.997
        feed: 1.002
        tail: 0.95
        tail_slope: 0.9948
        unaligned: 0.9812
        matmul_memory: 1.003
        conv: 1.038
        pointwise_conv: 0.9959
        conv_memory: 1.042
        conv_layout: 0.9506
        pointwise_layout: 0.9577
        grouped_conv: 0.995
        grouped_nhwc: 1.036
        grouped_odd: 1.028
        depthwise_memory: 1.038
        attention: 0.9898
        attention_mask: 0.9765
        attention_memory: 0.9811
        norm_row: 1.002
        transposed_memory: 0.996
        batch_norm_memory: 1.003
        norm_memory: 0.9925
        group_norm_memory: 0.9976
        softmax_memory: 1.002
        reduce_memory: 1.004
        unaligned_memory: 0.9878
        stem_memory: 1.009
        channel_padding: 0.9785
        pointwise_odd_layout: 0.9221
        weight_memory: 0.9714
