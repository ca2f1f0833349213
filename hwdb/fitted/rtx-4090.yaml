# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-4090:
    any:
      factors:
        launch: 0.9893
        memory: 0.9832
        streaming: 1.007
        issue: 1.043
        contraction: 0.9871
        tf32: 1.003
        half: 0.984
        matmul: 0.9781
        tail: 0.9966
        unaligned: 0.9927
        matmul_memory: 1.051
        batched_memory: 0.9887
        unaligned_memory: 0.9924
        conv: 1.031
        pointwise_conv: 1.005
        conv_memory: 1.021
        stem_memory: 1.011
        conv_layout: 0.9714
        pointwise_layout: 0.9786
        pointwise_odd_layout: 0.9676
        channel_padding: 0.9949
        grouped_nhwc: 1.016
        grouped_odd: 1.011
        attention: 0.9855
        attention_mask: 0.9801
        attention_memory: 1.019
        elementwise_memory: 0.9937
        transposed_memory: 0.9943
        batch_norm_memory: 1.01
        group_norm_memory: 0.9943
        softmax_memory: 1.003
        reduce_memory: 1.003
    torch-eager:
      timed_on:
      - {models: 168}
      rows: 312
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      sorts:
        convolutional: [amp-fp16]
        dense: [amp-fp16]
      most_weights: 788 MB
      least_macs: 1.23846083e+10
      most_macs: 5.75187053e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.151
      factors:
        memory: 0.9958
        issue: 1.004
        energy: 0.9978
        contraction: 1.005
        half: 1.005
        matmul: 0.9923
        unaligned: 0.9869
        matmul_memory: 1.111
        batched_memory: 1.008
        unaligned_memory: 1.019
        conv: 1.033
        pointwise_conv: 0.9814
        conv_memory: 1.003
        stem_memory: 1.003
        conv_layout: 0.9314
        pointwise_layout: 0.9526
        pointwise_odd_layout: 0.9286
        channel_padding: 1.004
        grouped_conv: 1.034
        grouped_nhwc: 1.077
        grouped_odd: 1.036
        depthwise_memory: 0.9882
        attention: 0.9897
        attention_mask: 0.9924
        attention_memory: 0.9968
        unfused_attention: 1.054
        blend_step: 0.9317
        norm_row: 0.9915
        elementwise_memory: 0.9784
        transposed_memory: 0.9942
        batch_norm_memory: 1.022
        norm_memory: 0.9946
        group_norm_memory: 0.9798
        softmax_memory: 1.011
        concat_memory: 1.007
        copy_memory: 0.9976
    torch-compile:
      timed_on:
      - {models: 158}
      rows: 161
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      sorts:
        convolutional: [amp-fp16]
        dense: [amp-fp16]
      most_weights: 788 MB
      least_macs: 2.47692165e+10
      most_macs: 5.75187053e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.156
      factors:
        issue: 1.007
        energy: 1.004
        contraction: 0.9907
        half: 0.9911
        matmul: 0.9979
        unaligned: 0.9967
        matmul_memory: 1.008
        batched_memory: 0.9674
        unaligned_memory: 0.9645
        conv: 0.9875
        pointwise_conv: 1.024
        conv_memory: 1.044
        stem_memory: 1.022
        channel_padding: 0.985
        grouped_conv: 0.9629
        grouped_nhwc: 0.9629
        grouped_odd: 0.9887
        grouped_slope: 0.9941
        depthwise_memory: 1.015
        attention: 0.9777
        attention_mask: 0.963
        attention_memory: 1.047
        unfused_attention: 0.9093
        pool_nhwc: 0.9639
        norm_row: 0.9782
        elementwise_memory: 1.004
        transposed_memory: 0.9901
        batch_norm_memory: 1.005
        norm_memory: 1.004
        group_norm_memory: 1.005
        softmax_memory: 0.9972
        reduce_memory: 1.008
        pool_memory: 0.9933
        concat_memory: 0.9956
    onnxruntime:
      timed_on:
      - {models: 14}
      rows: 14
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, depthwise-conv, layer-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy]
      sorts:
        convolutional: [fp32]
        dense: [fp32]
      most_weights: 1337 MB
      least_macs: 24188688
      most_macs: 1.23212661e+11
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.182
      factors:
        launch: 0.9624
        conv_launch: 0.97
        matmul: 0.9609
        tail: 0.9903
        conv: 1.05
