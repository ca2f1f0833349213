# Written by scripts/fit.
version: 1
calibrations:
  blackwell:
    any:
      factors:
        launch: 0.9935
        memory: 0.9842
        issue: 1.089
        contraction: 1.05
        half: 1.083
        fp8: 0.9664
        energy: 0.9899
        feed: 1.005
        tail: 0.9761
        tail_slope: 0.998
        unaligned: 1.005
        matmul_memory: 1.039
        batched_memory: 0.9906
        conv: 1.03
        pointwise_conv: 1.045
        conv_memory: 0.9806
        conv_layout: 1.01
        pointwise_layout: 0.9911
        grouped_conv: 0.9839
        grouped_nhwc: 1.014
        grouped_odd: 1.014
        depthwise_memory: 0.9597
        attention: 1.004
        attention_mask: 1.059
        attention_memory: 0.9886
        norm_row: 0.9833
        elementwise_memory: 0.9852
        transposed_memory: 1.007
        batch_norm_memory: 0.9958
        norm_memory: 1.003
        unaligned_memory: 0.9927
        stem_memory: 1.007
        channel_padding: 0.9812
        concat_memory: 0.9978
        pointwise_odd_layout: 1.042
