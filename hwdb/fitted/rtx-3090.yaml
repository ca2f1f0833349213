# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-3090:
    any:
      factors:
        launch: 0.9967
        memory: 0.9715
        streaming: 1.006
        cache: 0.9875
        issue: 0.9531
        energy: 0.9902
        contraction: 0.9963
        tf32: 0.9972
        half: 1.042
        int8: 0.9655
        matmul: 0.9829
        tail: 1.012
        unaligned: 0.9896
        matmul_memory: 1.019
        batched_memory: 1.005
        unaligned_memory: 1.012
        conv: 0.9931
        pointwise_conv: 0.9961
        stem_conv: 1.013
        conv_memory: 0.9959
        stem_memory: 0.9963
        pointwise_layout: 0.9938
        pointwise_odd_layout: 1.018
        channel_padding: 0.9856
        grouped_conv: 0.9879
        grouped_odd: 0.9943
        depthwise_nhwc: 0.9845
        depthwise_memory: 1.034
        attention: 1.02
        attention_mask: 0.9935
        strided: 0.9948
        elementwise_memory: 0.9908
        transposed_memory: 0.9939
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
        calibrated: 1.171
      factors:
        launch: 1.023
        memory: 0.9931
        issue: 0.9954
        energy: 0.9888
        contraction: 0.9974
        tf32: 1.005
        half: 0.9939
        matmul: 1.044
        tile_start: 0.9953
        unaligned: 0.9892
        matmul_memory: 1.046
        batched_memory: 1.042
        unaligned_memory: 1.026
        conv: 1.017
        pointwise_conv: 0.9736
        stem_conv: 1.015
        conv_memory: 0.9542
        conv_layout: 0.9968
        pointwise_layout: 0.9861
        pointwise_odd_layout: 1.04
        channel_padding: 0.9936
        grouped_conv: 0.962
        grouped_nhwc: 0.9908
        grouped_odd: 0.9872
        grouped_slope: 0.9974
        depthwise: 1.016
        depthwise_output: 0.9917
        depthwise_nhwc: 0.987
        depthwise_memory: 0.9832
        attention: 0.9702
        attention_mask: 0.909
        unfused_attention: 0.5261
        strided: 0.8523
        transposed: 0.9492
        pool: 0.9948
        pool_nhwc: 1.057
        blend_step: 0.7364
        norm_row: 1.022
        elementwise_memory: 0.9751
        transposed_memory: 0.9835
        batch_norm_memory: 1.006
        norm_memory: 0.9966
        group_norm_memory: 0.9851
        softmax_memory: 1.013
        concat_memory: 1.003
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
        launch: 0.9852
        contraction_launch: 0.9685
        conv_launch: 1.06
        memory: 1.005
        issue: 1.002
        energy: 1.004
        contraction: 0.9949
        tf32: 0.9907
        half: 1.013
        int8: 0.9913
        matmul: 0.9251
        tile_start: 0.9872
        tail: 1.04
        unaligned: 0.9874
        batched_memory: 0.9872
        conv: 0.9676
        pointwise_conv: 1.018
        stem_conv: 1.015
        int8_conv: 0.9264
        conv_memory: 1.038
        stem_memory: 0.9934
        channel_padding: 0.9741
        grouped_conv: 1.011
        grouped_nhwc: 1.011
        grouped_slope: 1.002
        depthwise_nhwc: 0.9782
        depthwise_nhwc_output: 0.9797
        depthwise_memory: 1.097
        strided: 1.234
        softmax: 0.963
        reduce_across: 1.005
        pool_nhwc: 0.9818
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
        launch: 0.9846
        contraction_launch: 0.9909
        contraction: 1.007
        tf32: 1.004
        half: 1.003
        matmul: 0.9958
        tail: 0.9737
        batched_memory: 0.9829
        attention: 1.077
        attention_mask: 1.084
        strided: 0.8746
