# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-3090:
    any:
      factors:
        launch: 0.968
        memory: 0.949
        streaming: 0.9979
        cache: 0.9848
        issue: 0.9358
        energy: 1.05
        contraction: 0.9322
        tf32: 0.9296
        half: 1.032
        int8: 0.9748
        matmul: 0.9759
        tail: 1.012
        unaligned: 0.9911
        matmul_memory: 1.018
        batched_memory: 1.009
        unaligned_memory: 1.011
        conv: 0.9798
        pointwise_conv: 0.9864
        stem_conv: 1.008
        conv_memory: 0.9885
        pointwise_layout: 0.9955
        pointwise_odd_layout: 1.017
        channel_padding: 0.9849
        grouped_conv: 0.9857
        grouped_odd: 0.992
        depthwise_nhwc: 0.9815
        depthwise_memory: 1.027
        attention: 1.013
        attention_mask: 0.9918
        strided: 0.9882
        elementwise_memory: 0.9908
        transposed_memory: 0.9926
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
        calibrated: 1.173
      factors:
        launch: 1.022
        memory: 0.9908
        issue: 0.9973
        contraction: 0.9739
        tf32: 1.016
        half: 0.9603
        tile_start: 0.991
        feed: 0.9976
        unaligned: 0.9904
        matmul_memory: 1.044
        batched_memory: 1.047
        unaligned_memory: 1.026
        conv: 0.9678
        pointwise_conv: 0.9524
        stem_conv: 1.006
        conv_memory: 0.9484
        pointwise_layout: 0.9899
        pointwise_odd_layout: 1.038
        channel_padding: 0.9932
        grouped_conv: 0.9507
        grouped_nhwc: 0.9794
        grouped_odd: 0.9821
        grouped_slope: 0.996
        depthwise: 1.019
        depthwise_output: 0.9929
        depthwise_memory: 0.9877
        attention: 0.9646
        attention_mask: 0.9134
        unfused_attention: 0.5351
        strided: 0.841
        transposed: 0.9812
        pool: 0.9907
        pool_nhwc: 1.035
        blend_step: 0.7375
        norm_row: 1.027
        elementwise_memory: 0.9742
        transposed_memory: 0.98
        batch_norm_memory: 1.006
        norm_memory: 0.9951
        group_norm_memory: 0.9855
        softmax_memory: 1.011
        concat_memory: 1.003
        copy_memory: 0.9962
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
        calibrated: 1.132
      factors:
        launch: 0.9511
        contraction_launch: 0.936
        conv_launch: 1.059
        memory: 1.004
        energy: 1.069
        contraction: 1.013
        tf32: 0.9559
        half: 1.065
        int8: 0.9936
        matmul: 0.9753
        tile_start: 0.9906
        feed: 1.007
        tail: 1.059
        tail_slope: 1.003
        unaligned: 0.9896
        batched_memory: 0.9925
        conv: 0.9868
        pointwise_conv: 1.018
        stem_conv: 1.011
        int8_conv: 0.9458
        conv_memory: 1.027
        channel_padding: 0.973
        grouped_conv: 1.018
        grouped_nhwc: 1.018
        grouped_slope: 1.003
        depthwise_nhwc: 0.9708
        depthwise_nhwc_output: 0.975
        depthwise_memory: 1.075
        strided: 1.207
        softmax: 0.9728
        reduce_across: 0.9947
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
        calibrated: 1.153
      factors:
        launch: 0.9562
        contraction_launch: 0.9705
        contraction: 0.9963
        tf32: 1.011
        half: 0.9856
        matmul: 0.9703
        tail: 0.9505
        batched_memory: 0.9819
        attention: 1.068
        attention_mask: 1.075
        strided: 0.8143
