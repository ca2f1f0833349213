# Written by scripts/fit.
version: 1
calibrations:
  rtx-4090:
    any:
      factors:
        host: 0.955
        memory: 0.9551
        issue: 1.03
        contraction: 0.927
        half: 0.9275
        matmul: 0.9681
        unaligned: 0.9914
        matmul_memory: 1.03
        batched_memory: 0.9945
        unaligned_memory: 0.9936
        conv: 1.015
        pointwise_conv: 0.9964
        conv_memory: 1.017
        stem_memory: 1.003
        conv_layout: 0.9775
        pointwise_layout: 0.981
        pointwise_odd_layout: 0.9646
        channel_padding: 0.9906
        grouped_conv: 0.9966
        grouped_nhwc: 1.015
        grouped_odd: 1.012
        depthwise_memory: 1.017
        attention: 0.9807
        attention_mask: 0.9891
        elementwise_memory: 0.9937
        transposed_memory: 0.9966
        batch_norm_memory: 1.003
        group_norm_memory: 0.9976
        softmax_memory: 1.002
        reduce_memory: 1.004
    torch-eager:
      rows: 312
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 1.23846083e+10
      most_macs: 5.75187053e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.16
      factors:
        host: 0.6414
        conv_call: 0.984
        matmul_call: 0.9966
        batch_norm_call: 0.9552
        launch: 0.9864
        memory: 0.9933
        issue: 1.005
        contraction: 0.9969
        half: 0.9967
        matmul: 0.9582
        unaligned: 0.9884
        matmul_memory: 1.059
        batched_memory: 1.008
        unaligned_memory: 1.02
        conv: 1.034
        pointwise_conv: 0.994
        conv_memory: 0.9938
        conv_layout: 0.9502
        pointwise_layout: 0.9578
        pointwise_odd_layout: 0.922
        grouped_conv: 1.024
        grouped_nhwc: 1.068
        grouped_odd: 1.03
        depthwise_memory: 0.9869
        attention: 0.9786
        attention_mask: 0.996
        unfused_attention: 1.148
        blend_step: 0.983
        norm_row: 1.004
        elementwise_memory: 0.9798
        transposed_memory: 0.997
        batch_norm_memory: 1.006
        norm_memory: 0.9937
        group_norm_memory: 0.9875
        softmax_memory: 1.009
        concat_memory: 1.004
    torch-compile:
      rows: 161
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 2.47692165e+10
      most_macs: 5.75187053e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.133
      factors:
        host: 1.03
        issue: 1.002
        contraction: 0.9843
        half: 0.9846
        matmul: 0.9702
        unaligned: 0.9923
        matmul_memory: 1.009
        batched_memory: 0.9797
        unaligned_memory: 0.9661
        conv_memory: 1.046
        stem_memory: 1.006
        channel_padding: 0.9783
        grouped_conv: 0.9689
        grouped_nhwc: 0.9689
        grouped_odd: 0.9958
        grouped_slope: 0.9964
        depthwise_memory: 1.051
        attention: 0.9779
        attention_mask: 0.9795
        unfused_attention: 0.9952
        pool_nhwc: 0.9715
        gather: 0.9879
        norm_row: 0.9937
        elementwise_memory: 1.003
        batch_norm_memory: 1.003
        group_norm_memory: 1.006
        softmax_memory: 0.9978
        reduce_memory: 1.009
        pool_memory: 0.9939
        concat_memory: 0.9962
