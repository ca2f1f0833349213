# Written by scripts/fit.
version: 1
calibrations:
  rtx-4090:
    any:
      factors:
        host: 0.9549
        memory: 0.9529
        issue: 1.029
        contraction: 0.9282
        half: 0.9288
        matmul: 0.9685
        unaligned: 0.9914
        matmul_memory: 1.031
        batched_memory: 0.9954
        conv: 1.015
        pointwise_conv: 0.9963
        conv_memory: 1.017
        conv_layout: 0.9777
        pointwise_layout: 0.9811
        grouped_conv: 0.9965
        grouped_nhwc: 1.015
        grouped_odd: 1.012
        depthwise_memory: 1.016
        attention: 0.9818
        attention_mask: 0.9901
        elementwise_memory: 0.9938
        transposed_memory: 0.996
        batch_norm_memory: 1.003
        group_norm_memory: 0.9976
        softmax_memory: 1.002
        reduce_memory: 1.004
        unaligned_memory: 0.9943
        stem_memory: 1.003
        channel_padding: 0.99
        pointwise_odd_layout: 0.9649
    torch-eager:
      rows: 312
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 1.23846083e+10
      most_macs: 5.75187053e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.155
      factors:
        host: 0.6415
        conv_call: 0.984
        matmul_call: 0.9966
        batch_norm_call: 0.9553
        launch: 0.9873
        memory: 0.9938
        issue: 1.006
        contraction: 0.9969
        half: 0.9967
        matmul: 0.9589
        unaligned: 0.9883
        matmul_memory: 1.059
        batched_memory: 1.008
        conv: 1.034
        pointwise_conv: 0.9932
        conv_memory: 0.9935
        conv_layout: 0.9506
        pointwise_layout: 0.958
        grouped_conv: 1.025
        grouped_nhwc: 1.068
        grouped_odd: 1.031
        depthwise_memory: 0.9865
        attention: 0.9785
        norm_row: 1.003
        elementwise_memory: 0.9809
        transposed_memory: 0.9973
        batch_norm_memory: 1.007
        norm_memory: 0.9938
        group_norm_memory: 0.9876
        softmax_memory: 1.009
        unaligned_memory: 1.021
        blend_step: 0.983
        concat_memory: 1.004
        unfused_attention: 1.149
        pointwise_odd_layout: 0.9227
    torch-compile:
      rows: 161
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 2.47692165e+10
      most_macs: 5.75187053e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.148
      factors:
        host: 1.029
        contraction: 0.9846
        half: 0.985
        matmul: 0.9704
        unaligned: 0.9924
        matmul_memory: 1.011
        batched_memory: 0.9814
        conv_memory: 1.046
        grouped_conv: 0.9684
        grouped_nhwc: 0.9684
        grouped_odd: 0.9953
        depthwise_memory: 1.051
        attention: 0.9807
        attention_mask: 0.9782
        pool_nhwc: 0.9713
        gather: 0.988
        norm_row: 0.9949
        transposed_memory: 0.9916
        norm_memory: 1.002
        group_norm_memory: 1.006
        softmax_memory: 0.9974
        reduce_memory: 1.009
        pool_memory: 0.994
        unaligned_memory: 0.9665
        stem_memory: 1.005
        channel_padding: 0.9764
        concat_memory: 0.9964
        grouped_slope: 0.9969
