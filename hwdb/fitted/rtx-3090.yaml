# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-3090:
    any:
      factors:
        launch: 0.9975
        memory: 0.961
        streaming: 1.007
        cache: 0.9866
        issue: 0.9799
        energy: 0.9907
        tf32: 0.9959
        half: 1.046
        int8: 0.9676
        matmul: 0.9811
        tail: 1.01
        unaligned: 0.9904
        matmul_memory: 1.018
        batched_memory: 0.9979
        unaligned_memory: 1.009
        conv: 0.9916
        pointwise_conv: 0.9944
        stem_conv: 1.011
        conv_memory: 0.998
        stem_memory: 0.9955
        pointwise_layout: 0.9944
        pointwise_odd_layout: 1.016
        channel_padding: 0.9856
        grouped_conv: 0.9879
        grouped_odd: 0.9941
        depthwise_nhwc: 0.9836
        depthwise_memory: 1.037
        attention: 1.033
        attention_mask: 0.989
        strided: 0.9908
        elementwise_memory: 0.9886
        transposed_memory: 0.9958
        batch_norm_memory: 1.003
        copy_memory: 0.9969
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
        calibrated: 1.178
      factors:
        launch: 1.023
        memory: 0.9915
        issue: 1.005
        energy: 0.988
        tf32: 1.007
        half: 0.9955
        matmul: 1.045
        tile_start: 0.9977
        unaligned: 0.9912
        matmul_memory: 1.043
        batched_memory: 1.021
        unaligned_memory: 1.021
        conv: 1.015
        pointwise_conv: 0.9684
        stem_conv: 1.009
        conv_memory: 0.9562
        stem_memory: 0.9964
        conv_layout: 1.002
        pointwise_layout: 0.9875
        pointwise_odd_layout: 1.037
        channel_padding: 0.9944
        grouped_conv: 0.9616
        grouped_nhwc: 0.9888
        grouped_odd: 0.9867
        grouped_slope: 0.9975
        depthwise: 1.013
        depthwise_output: 0.989
        depthwise_nhwc: 0.9892
        depthwise_memory: 0.9899
        attention_mask: 0.9013
        unfused_attention: 0.5278
        strided: 0.8165
        transposed: 0.957
        pool: 0.9829
        pool_nhwc: 1.045
        blend_step: 0.7357
        norm_row: 0.9959
        elementwise_memory: 0.9687
        transposed_memory: 0.9889
        batch_norm_memory: 1.008
        norm_memory: 0.9974
        group_norm_memory: 0.9852
        softmax_memory: 1.008
        concat_memory: 1.003
        copy_memory: 0.9916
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
        calibrated: 1.124
      factors:
        launch: 0.9888
        contraction_launch: 0.9715
        conv_launch: 1.057
        memory: 1.005
        energy: 1.005
        contraction: 0.9931
        tf32: 0.9877
        half: 1.014
        int8: 0.9918
        matmul: 0.9196
        tile_start: 0.987
        tail: 1.034
        unaligned: 0.9872
        batched_memory: 0.9879
        conv: 0.9665
        pointwise_conv: 1.02
        stem_conv: 1.017
        int8_conv: 0.93
        conv_memory: 1.041
        stem_memory: 0.9934
        channel_padding: 0.9733
        grouped_conv: 1.012
        grouped_nhwc: 1.012
        grouped_slope: 1.002
        depthwise_nhwc: 0.974
        depthwise_nhwc_output: 0.9778
        depthwise_memory: 1.096
        strided: 1.214
        softmax: 0.9602
        pool_nhwc: 0.9827
        pool_memory: 0.9977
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
        calibrated: 1.149
      factors:
        launch: 0.9833
        contraction_launch: 0.99
        contraction: 1.006
        tf32: 1.005
        matmul: 0.9969
        tail: 0.9727
        batched_memory: 0.9867
        attention: 1.075
        attention_mask: 1.082
        strided: 0.8703
