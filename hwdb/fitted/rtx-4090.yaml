# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-4090:
    any:
      factors:
        launch: 0.9626
        memory: 0.9535
        issue: 1.026
        contraction: 0.9133
        tf32: 0.9848
        half: 0.9289
        matmul: 0.9556
        tail: 0.9881
        unaligned: 0.9915
        matmul_memory: 1.041
        batched_memory: 0.9892
        unaligned_memory: 0.9917
        conv: 1.025
        pointwise_conv: 0.996
        conv_memory: 1.02
        stem_memory: 1.005
        conv_layout: 0.972
        pointwise_layout: 0.979
        pointwise_odd_layout: 0.9677
        channel_padding: 0.9946
        grouped_conv: 0.9977
        grouped_nhwc: 1.016
        grouped_odd: 1.011
        grouped_slope: 0.998
        depthwise_memory: 1.003
        attention: 0.9829
        attention_mask: 0.9808
        elementwise_memory: 0.9938
        transposed_memory: 0.9938
        batch_norm_memory: 1.008
        group_norm_memory: 0.9945
        softmax_memory: 1.003
        reduce_memory: 1.004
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
        calibrated: 1.154
      factors:
        memory: 0.995
        issue: 1.009
        matmul: 0.9637
        unaligned: 0.9861
        matmul_memory: 1.1
        batched_memory: 1.013
        unaligned_memory: 1.027
        conv: 1.031
        pointwise_conv: 0.9846
        conv_memory: 1.005
        stem_memory: 1.003
        conv_layout: 0.9332
        pointwise_layout: 0.9538
        pointwise_odd_layout: 0.929
        channel_padding: 1.002
        grouped_conv: 1.032
        grouped_nhwc: 1.074
        grouped_odd: 1.035
        depthwise_memory: 0.9836
        attention: 0.9804
        attention_mask: 0.989
        unfused_attention: 1.086
        blend_step: 0.9317
        norm_row: 0.9887
        elementwise_memory: 0.9807
        transposed_memory: 0.9914
        batch_norm_memory: 1.022
        norm_memory: 0.9921
        group_norm_memory: 0.9802
        softmax_memory: 1.011
        concat_memory: 1.007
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
        calibrated: 1.151
      factors:
        contraction: 0.9829
        half: 0.9834
        matmul: 0.9738
        unaligned: 0.9948
        matmul_memory: 0.9956
        batched_memory: 0.9639
        unaligned_memory: 0.9561
        conv: 0.9829
        pointwise_conv: 1.004
        conv_memory: 1.041
        stem_memory: 1.008
        channel_padding: 0.9857
        grouped_conv: 0.9637
        grouped_nhwc: 0.9637
        grouped_odd: 0.99
        grouped_slope: 0.9941
        depthwise_memory: 1.026
        attention: 0.9812
        attention_mask: 0.9679
        attention_memory: 1.009
        unfused_attention: 0.9152
        pool_nhwc: 0.9591
        gather: 0.991
        norm_row: 0.9762
        elementwise_memory: 1.003
        norm_memory: 1.003
        group_norm_memory: 1.005
        softmax_memory: 0.9966
        reduce_memory: 1.009
        pool_memory: 0.9934
        concat_memory: 0.996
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
        calibrated: 1.196
      factors:
        launch: 0.9087
        conv_launch: 0.9289
        contraction: 0.9961
        tf32: 0.9962
        matmul: 0.9621
        tail: 0.9733
        conv: 1.043
