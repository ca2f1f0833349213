# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-3090:
    any:
      factors:
        launch: 0.9976
        memory: 0.9713
        streaming: 1.006
        cache: 0.987
        issue: 0.9545
        energy: 0.9909
        contraction: 0.9963
        tf32: 0.9974
        half: 1.042
        int8: 0.9656
        matmul: 0.9829
        tail: 1.011
        unaligned: 0.9895
        matmul_memory: 1.019
        batched_memory: 1.004
        unaligned_memory: 1.011
        conv: 0.9935
        pointwise_conv: 0.9965
        stem_conv: 1.013
        conv_memory: 0.9962
        stem_memory: 0.9963
        pointwise_layout: 0.9935
        pointwise_odd_layout: 1.017
        channel_padding: 0.9854
        grouped_conv: 0.988
        grouped_odd: 0.9943
        depthwise_nhwc: 0.9847
        depthwise_memory: 1.034
        attention: 1.02
        attention_mask: 0.9934
        strided: 0.9948
        elementwise_memory: 0.9912
        transposed_memory: 0.993
        batch_norm_memory: 1.002
    torch-eager:
      timed_on:
      - {models: 156}
      rows: 315
      precisions: [tf32, amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      sorts:
        convolutional: [amp-fp16]
        dense: [tf32, amp-fp16]
      most_weights: 1422 MB
      least_macs: 171197184
      most_macs: 5.68159749e+13
      least_batch: 1
      most_batch: 1024
      spread:
        calibrated: 1.172
      factors:
        launch: 1.023
        memory: 0.9931
        issue: 0.9952
        energy: 0.9896
        contraction: 0.9977
        tf32: 1.005
        half: 0.9941
        matmul: 1.044
        tile_start: 0.9954
        unaligned: 0.9888
        matmul_memory: 1.046
        batched_memory: 1.041
        unaligned_memory: 1.025
        conv: 1.017
        pointwise_conv: 0.9745
        stem_conv: 1.015
        conv_memory: 0.9549
        conv_layout: 0.996
        pointwise_layout: 0.9855
        pointwise_odd_layout: 1.04
        channel_padding: 0.9937
        grouped_conv: 0.9625
        grouped_nhwc: 0.9911
        grouped_odd: 0.9872
        grouped_slope: 0.9976
        depthwise: 1.016
        depthwise_output: 0.991
        depthwise_nhwc: 0.9874
        depthwise_memory: 0.9839
        attention: 0.9704
        attention_mask: 0.9094
        unfused_attention: 0.5252
        strided: 0.8509
        transposed: 0.9686
        pool: 0.9944
        pool_nhwc: 1.057
        blend_step: 0.7362
        norm_row: 1.021
        elementwise_memory: 0.9761
        transposed_memory: 0.981
        batch_norm_memory: 1.007
        norm_memory: 0.9966
        group_norm_memory: 0.9852
        softmax_memory: 1.014
        concat_memory: 1.004
        copy_memory: 0.9969
    tensorrt:
      timed_on:
      - {models: 16}
      rows: 165
      precisions: [fp32, fp16, int8]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, layer-norm, softmax, pool, reduce, gather, elementwise, copy]
      sorts:
        convolutional: [fp32, fp16, int8]
        dense: [fp16]
      most_weights: 711 MB
      least_macs: 171197184
      most_macs: 2.51810021e+12
      least_batch: 1
      most_batch: 32
      spread:
        calibrated: 1.128
      factors:
        launch: 0.9881
        contraction_launch: 0.97
        conv_launch: 1.06
        memory: 1.005
        issue: 1.003
        energy: 1.003
        contraction: 0.9946
        tf32: 0.9906
        half: 1.013
        int8: 0.9913
        matmul: 0.9247
        tile_start: 0.9874
        tail: 1.038
        unaligned: 0.9876
        batched_memory: 0.987
        conv: 0.9686
        pointwise_conv: 1.018
        stem_conv: 1.015
        int8_conv: 0.9266
        conv_memory: 1.038
        stem_memory: 0.9934
        channel_padding: 0.9736
        grouped_conv: 1.011
        grouped_nhwc: 1.011
        grouped_slope: 1.002
        depthwise_nhwc: 0.9783
        depthwise_nhwc_output: 0.9802
        depthwise_memory: 1.097
        strided: 1.236
        softmax: 0.964
        reduce_across: 1.004
        pool_nhwc: 0.981
        pool_memory: 0.9979
    onnxruntime:
      timed_on:
      - {models: 4}
      rows: 20
      precisions: [fp32, fp16]
      kernels: [matmul, batched-matmul, attention, layer-norm, softmax, reduce, gather, elementwise, copy]
      sorts:
        dense: [fp32, fp16]
      most_weights: 1422 MB
      least_macs: 171197184
      most_macs: 1.97140682e+12
      least_batch: 1
      most_batch: 32
      spread:
        calibrated: 1.146
      factors:
        launch: 0.9835
        contraction_launch: 0.9902
        contraction: 1.007
        tf32: 1.004
        half: 1.003
        matmul: 0.9963
        tail: 0.9737
        batched_memory: 0.9826
        attention: 1.077
        attention_mask: 1.083
        strided: 0.8752
