# Written by scripts/fit.
version: 1
calibrations:
  blackwell:
    any:
      factors:
        launch: 0.9881
        memory: 0.9813
        issue: 1.091
        contraction: 1.059
        half: 1.073
        fp8: 0.9853
        energy: 0.9971
        matmul: 1.006
        feed: 1.003
        tail: 0.9937
        unaligned: 1.005
        matmul_memory: 1.044
        batched_memory: 0.991
        conv: 1.025
        pointwise_conv: 1.04
        conv_memory: 0.9803
        conv_layout: 1.01
        pointwise_layout: 0.9904
        grouped_conv: 0.9836
        grouped_nhwc: 1.014
        grouped_odd: 1.015
        depthwise_memory: 0.96
        attention_mask: 1.055
        attention_memory: 0.9887
        norm_row: 0.9848
        elementwise_memory: 0.9851
        transposed_memory: 1.007
        batch_norm_memory: 0.9957
        norm_memory: 1.003
        unaligned_memory: 0.9922
        stem_memory: 1.005
        channel_padding: 0.9814
        concat_memory: 0.9977
        pointwise_odd_layout: 1.042
        streaming: 0.9959
