# Written by scripts/fit.
version: 1
calibrations:
  ampere:
    any:
      factors:
        memory: 0.9719
        issue: 0.9862
        contraction: 0.9544
        half: 0.9604
        matmul: 0.988
        unaligned: 0.9918
        matmul_memory: 1.044
        batched_memory: 0.9862
        unaligned_memory: 1.028
        conv: 0.9784
        pointwise_conv: 0.9763
        stem_conv: 1.026
        conv_memory: 0.9635
        conv_layout: 1.038
        pointwise_layout: 0.9963
        pointwise_odd_layout: 1.033
        channel_padding: 0.9908
        grouped_conv: 0.9633
        grouped_nhwc: 0.985
        grouped_odd: 0.9911
        depthwise: 1.013
        depthwise_memory: 1.003
        attention: 1.015
        attention_mask: 0.9523
        strided: 0.9841
        transposed: 0.996
        norm_row: 1.01
        elementwise_memory: 0.9925
        transposed_memory: 0.9955
