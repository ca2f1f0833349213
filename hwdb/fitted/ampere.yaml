# Written by scripts/fit.
version: 1
calibrations:
  ampere:
    any:
      factors:
        memory: 0.9716
        issue: 0.973
        contraction: 0.9556
        half: 0.9627
        matmul: 0.9904
        unaligned: 0.9903
        matmul_memory: 1.043
        batched_memory: 0.9909
        unaligned_memory: 1.028
        conv: 0.9837
        pointwise_conv: 0.9679
        stem_conv: 1.019
        conv_memory: 0.9621
        stem_memory: 1.003
        conv_layout: 1.044
        pointwise_layout: 0.9978
        pointwise_odd_layout: 1.052
        channel_padding: 0.9912
        grouped_conv: 0.9712
        grouped_nhwc: 0.9888
        grouped_odd: 0.9949
        depthwise: 1.026
        depthwise_memory: 1.005
        attention: 1.018
        attention_mask: 0.9484
        strided: 0.9858
        transposed: 0.9947
        norm_row: 1.005
        elementwise_memory: 0.9924
        transposed_memory: 0.9935
        batch_norm_memory: 1.003
