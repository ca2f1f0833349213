# Written by scripts/fit.
version: 1
calibrations:
  ada:
    any:
      factors:
        launch: 0.8693
        memory: 0.958
        streaming: 0.9757
        cache: 1.016
        issue: 1.06
        energy: 1.005
        contraction: 1.007
        fp32: 1.011
        half: 0.9918
        fp8: 1.032
        int8: 0.9732
        matmul: 1.029
        padding_slope: 0.9971
        feed: 1.002
        tail: 0.9678
        unaligned: 0.9791
        matmul_memory: 1.025
        unaligned_memory: 0.9841
        conv: 1.038
        pointwise_conv: 0.9875
        conv_memory: 1.052
        stem_memory: 1.01
        conv_layout: 0.9505
        pointwise_layout: 0.9577
        pointwise_odd_layout: 0.9275
        channel_padding: 0.984
        grouped_nhwc: 1.037
        grouped_odd: 1.023
        grouped_slope: 0.9949
        depthwise_memory: 1.045
        attention: 0.9879
        attention_mask: 0.9705
        attention_memory: 0.9777
        norm_row: 0.9949
        transposed_memory: 0.9934
        batch_norm_memory: 1.007
        norm_memory: 0.9909
        group_norm_memory: 0.9954
        softmax_memory: 1.002
        reduce_memory: 1.004
