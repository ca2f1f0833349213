# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-4090:
    any:
      factors:
        launch: 0.9638
        memory: 0.9635
        streaming: 1.007
        issue: 1.03
        contraction: 0.9131
        tf32: 0.9846
        half: 0.9285
        matmul: 0.9584
        tail: 0.9876
        unaligned: 0.9921
        matmul_memory: 1.04
        batched_memory: 0.9871
        unaligned_memory: 0.9919
        conv: 1.024
        conv_memory: 1.019
        stem_memory: 1.009
        conv_layout: 0.9725
        pointwise_layout: 0.9791
        pointwise_odd_layout: 0.9672
        channel_padding: 0.9945
        grouped_conv: 0.9974
        grouped_nhwc: 1.015
        grouped_odd: 1.011
        depthwise_memory: 1.003
        attention: 0.9787
        attention_mask: 0.9805
        attention_memory: 1.019
        elementwise_memory: 0.9928
        transposed_memory: 0.9938
        batch_norm_memory: 1.009
        norm_memory: 0.9977
        group_norm_memory: 0.9945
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
        calibrated: 1.148
      factors:
        launch: 0.9949
        memory: 0.9951
        issue: 1.004
        half: 0.998
        matmul: 0.9675
        unaligned: 0.9865
        matmul_memory: 1.1
        batched_memory: 1.009
        unaligned_memory: 1.019
        conv: 1.031
        pointwise_conv: 0.9805
        conv_memory: 1.004
        conv_layout: 0.9341
        pointwise_layout: 0.9541
        pointwise_odd_layout: 0.9277
        channel_padding: 1.002
        grouped_conv: 1.033
        grouped_nhwc: 1.075
        grouped_odd: 1.036
        depthwise_memory: 0.9904
        attention: 0.9788
        attention_mask: 0.9906
        unfused_attention: 1.078
        blend_step: 0.9317
        norm_row: 0.9848
        elementwise_memory: 0.9785
        transposed_memory: 0.9923
        batch_norm_memory: 1.019
        norm_memory: 0.993
        group_norm_memory: 0.9802
        softmax_memory: 1.011
        concat_memory: 1.007
        copy_memory: 0.9979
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
        calibrated: 1.158
      factors:
        issue: 1.005
        contraction: 0.9832
        half: 0.9837
        matmul: 0.975
        unaligned: 0.9958
        matmul_memory: 0.9933
        batched_memory: 0.9628
        unaligned_memory: 0.9633
        conv: 0.9799
        pointwise_conv: 1.017
        conv_memory: 1.039
        stem_memory: 1.021
        channel_padding: 0.9858
        grouped_conv: 0.9624
        grouped_nhwc: 0.9624
        grouped_odd: 0.9894
        grouped_slope: 0.9942
        depthwise_memory: 1.018
        attention: 0.9733
        attention_mask: 0.9658
        attention_memory: 1.047
        unfused_attention: 0.917
        pool_nhwc: 0.9566
        norm_row: 0.9758
        transposed_memory: 0.9905
        batch_norm_memory: 1.005
        group_norm_memory: 1.005
        softmax_memory: 0.9967
        reduce_memory: 1.008
        pool_memory: 0.9933
        concat_memory: 0.995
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
        calibrated: 1.197
      factors:
        launch: 0.9109
        conv_launch: 0.9299
        contraction: 0.9961
        tf32: 0.9961
        matmul: 0.9634
        tail: 0.9709
        conv: 1.045
