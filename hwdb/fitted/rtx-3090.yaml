# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-3090:
    any:
      factors:
        launch: 0.9674
        memory: 0.961
        streaming: 1.004
        cache: 0.985
        issue: 0.9207
        energy: 1.049
        contraction: 0.9304
        tf32: 0.9289
        half: 1.032
        int8: 0.9742
        matmul: 0.9755
        tail: 1.012
        unaligned: 0.9904
        matmul_memory: 1.02
        batched_memory: 1.01
        unaligned_memory: 1.012
        conv: 0.9799
        pointwise_conv: 0.9836
        stem_conv: 1.011
        conv_memory: 0.9908
        pointwise_layout: 0.9947
        pointwise_odd_layout: 1.018
        channel_padding: 0.9851
        grouped_conv: 0.9853
        grouped_odd: 0.9922
        depthwise_nhwc: 0.9834
        depthwise_memory: 1.03
        attention: 1.012
        attention_mask: 0.9914
        strided: 0.9887
        elementwise_memory: 0.9897
        transposed_memory: 0.9939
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
        calibrated: 1.174
      factors:
        launch: 1.021
        memory: 0.992
        issue: 0.9919
        contraction: 0.9729
        tf32: 1.015
        half: 0.9601
        matmul: 1.004
        tile_start: 0.99
        feed: 0.9975
        unaligned: 0.9891
        matmul_memory: 1.05
        batched_memory: 1.051
        unaligned_memory: 1.027
        conv: 0.9683
        pointwise_conv: 0.9477
        stem_conv: 1.008
        conv_memory: 0.9446
        stem_memory: 0.9976
        conv_layout: 0.9958
        pointwise_layout: 0.988
        pointwise_odd_layout: 1.04
        channel_padding: 0.9931
        grouped_conv: 0.9511
        grouped_nhwc: 0.9814
        grouped_odd: 0.9825
        grouped_slope: 0.9961
        depthwise: 1.02
        depthwise_output: 0.9941
        depthwise_memory: 0.986
        attention: 0.9591
        attention_mask: 0.91
        unfused_attention: 0.5278
        strided: 0.8419
        transposed: 0.9609
        pool: 0.9918
        pool_nhwc: 1.041
        blend_step: 0.7379
        norm_row: 1.031
        elementwise_memory: 0.9714
        transposed_memory: 0.9832
        batch_norm_memory: 1.004
        norm_memory: 0.9956
        group_norm_memory: 0.9851
        softmax_memory: 1.014
        concat_memory: 1.003
        copy_memory: 0.9968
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
        launch: 0.9492
        contraction_launch: 0.9341
        conv_launch: 1.061
        memory: 1.004
        issue: 1.003
        energy: 1.07
        contraction: 1.014
        tf32: 0.9569
        half: 1.065
        int8: 0.9935
        matmul: 0.9751
        tile_start: 0.9913
        feed: 1.007
        tail: 1.062
        tail_slope: 1.004
        unaligned: 0.9892
        batched_memory: 0.9927
        conv: 0.9866
        pointwise_conv: 1.017
        stem_conv: 1.016
        int8_conv: 0.9417
        conv_memory: 1.037
        channel_padding: 0.9735
        grouped_conv: 1.017
        grouped_nhwc: 1.017
        grouped_slope: 1.003
        depthwise_nhwc: 0.9747
        depthwise_nhwc_output: 0.977
        depthwise_memory: 1.084
        strided: 1.215
        softmax: 0.9763
        reduce_across: 0.9957
        pool_nhwc: 1.005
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
        calibrated: 1.155
      factors:
        launch: 0.9579
        contraction_launch: 0.9717
        contraction: 0.996
        tf32: 1.011
        half: 0.9858
        matmul: 0.9662
        tail: 0.9499
        batched_memory: 0.9809
        attention: 1.071
        attention_mask: 1.078
        strided: 0.8148
