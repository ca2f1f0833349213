# Written by scripts/fit.
version: 1
calibrations:
  ampere:
    any:
      factors:
        memory: 0.9717
        issue: 0.9869
        contraction: 0.9549
        half: 0.9609
        matmul: 0.9878
        unaligned: 0.9915
        matmul_memory: 1.043
        batched_memory: 0.9856
        conv: 0.9779
        pointwise_conv: 0.9761
        stem_conv: 1.027
        conv_memory: 0.9626
        conv_layout: 1.038
        pointwise_layout: 0.9966
        grouped_conv: 0.9632
        grouped_nhwc: 0.9851
        grouped_odd: 0.9912
        depthwise: 1.013
        depthwise_memory: 1.003
        attention: 1.016
        attention_mask: 0.9583
        strided: 0.984
        transposed: 0.9956
        norm_row: 1.011
        elementwise_memory: 0.9925
        transposed_memory: 0.9955
        unaligned_memory: 1.027
        channel_padding: 0.9912
        pointwise_odd_layout: 1.033
