# Written by scripts/fit.
version: 1
calibrations:
  ampere:
    any:
      factors:
        memory: 0.9696
        issue: 0.9776
        contraction: 0.9604
        half: 0.9667
        matmul: 0.9933
        unaligned: 0.9915
        matmul_memory: 1.037
        batched_memory: 0.9854
        conv: 0.9814
        pointwise_conv: 0.9797
        stem_conv: 1.025
        conv_memory: 0.9615
        conv_layout: 1.038
        pointwise_layout: 0.9966
        grouped_conv: 0.9642
        grouped_nhwc: 0.985
        grouped_odd: 0.9926
        depthwise: 1.016
        depthwise_memory: 1.002
        attention: 1.012
        attention_mask: 0.9562
        strided: 0.9843
        transposed: 0.9953
        norm_row: 1.011
        elementwise_memory: 0.9918
        transposed_memory: 0.9955
        unaligned_memory: 1.026
        channel_padding: 0.9908
        pointwise_odd_layout: 1.034
