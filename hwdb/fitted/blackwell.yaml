# Written by scripts/fit.
version: 1
calibrations:
  blackwell:
    any:
      factors:
        launch: 0.9876
        memory: 0.9816
        streaming: 0.9959
        issue: 1.091
        energy: 0.9969
        contraction: 1.059
        half: 1.074
        fp8: 0.9854
        matmul: 1.005
        feed: 1.003
        tail: 0.9936
        unaligned: 1.004
        matmul_memory: 1.042
        batched_memory: 0.9901
        unaligned_memory: 0.9933
        conv: 1.024
        pointwise_conv: 1.039
        conv_memory: 0.9766
        stem_memory: 1.003
        conv_layout: 1.01
        pointwise_layout: 0.9908
        pointwise_odd_layout: 1.043
        channel_padding: 0.9822
        grouped_conv: 0.9837
        grouped_nhwc: 1.014
        grouped_odd: 1.015
        depthwise_memory: 0.9581
        attention: 1.003
        attention_mask: 1.069
        attention_memory: 0.9886
        norm_row: 0.9851
        elementwise_memory: 0.9854
        transposed_memory: 1.006
        batch_norm_memory: 0.9956
        norm_memory: 1.003
        concat_memory: 0.9976
