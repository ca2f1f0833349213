# Written by scripts/fit.
version: 1
calibrations:
  blackwell:
    any:
      factors:
        launch: 0.968
        memory: 0.9895
        streaming: 0.9937
        cache: 0.9887
        issue: 1.1
        energy: 0.9969
        contraction: 1.032
        half: 1.048
        fp8: 0.9844
        matmul: 0.9973
        feed: 1.004
        tail: 0.9932
        unaligned: 1.008
        matmul_memory: 1.022
        batched_memory: 0.9775
        unaligned_memory: 0.993
        conv: 1.016
        pointwise_conv: 1.049
        stem_conv: 1.048
        conv_memory: 0.9635
        stem_memory: 0.9887
        conv_layout: 1.005
        pointwise_layout: 0.9928
        pointwise_odd_layout: 1.017
        channel_padding: 0.9707
        grouped_conv: 0.9606
        grouped_nhwc: 1.007
        grouped_odd: 1.021
        grouped_slope: 1.013
        depthwise: 1.04
        depthwise_nhwc: 1.007
        depthwise_memory: 0.9491
        attention: 0.9851
        attention_score: 1.017
        attention_mask: 1.081
        attention_memory: 0.9891
        pool_nhwc: 0.9902
        norm_row: 0.9967
        elementwise_memory: 0.9878
        transposed_memory: 1.012
        batch_norm_memory: 0.9904
        norm_memory: 1.006
        group_norm_memory: 1.007
        concat_memory: 0.9965
