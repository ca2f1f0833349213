# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-4090:
    any:
      factors:
        launch: 0.9882
        memory: 0.9835
        streaming: 1.007
        issue: 1.043
        contraction: 0.9884
        tf32: 1.004
        half: 0.985
        matmul: 0.9791
        tail: 0.9961
        unaligned: 0.9925
        matmul_memory: 1.052
        batched_memory: 0.9888
        unaligned_memory: 0.9922
        conv: 1.031
        pointwise_conv: 1.006
        conv_memory: 1.021
        stem_memory: 1.011
        conv_layout: 0.9712
        pointwise_layout: 0.9786
        pointwise_odd_layout: 0.9675
        channel_padding: 0.9949
        grouped_nhwc: 1.016
        grouped_odd: 1.01
        attention: 0.9855
        attention_mask: 0.98
        attention_memory: 1.02
        elementwise_memory: 0.9938
        transposed_memory: 0.994
        batch_norm_memory: 1.01
        group_norm_memory: 0.9944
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
        memory: 0.9957
        issue: 1.005
        energy: 0.998
        contraction: 1.005
        half: 1.005
        matmul: 0.9925
        unaligned: 0.9866
        matmul_memory: 1.111
        batched_memory: 1.008
        unaligned_memory: 1.019
        conv: 1.033
        pointwise_conv: 0.9821
        conv_memory: 1.004
        stem_memory: 1.003
        conv_layout: 0.9309
        pointwise_layout: 0.9527
        pointwise_odd_layout: 0.9285
        channel_padding: 1.003
        grouped_conv: 1.034
        grouped_nhwc: 1.077
        grouped_odd: 1.036
        depthwise_memory: 0.9881
        attention: 0.9898
        attention_mask: 0.9923
        attention_memory: 0.9969
        unfused_attention: 1.056
        blend_step: 0.9318
        norm_row: 0.9903
        elementwise_memory: 0.9786
        transposed_memory: 0.9931
        batch_norm_memory: 1.022
        norm_memory: 0.9945
        group_norm_memory: 0.9799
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
        half: 0.991
        unaligned: 0.9966
        matmul_memory: 1.008
        batched_memory: 0.9674
        unaligned_memory: 0.9642
        conv: 0.9871
        pointwise_conv: 1.024
        conv_memory: 1.044
        stem_memory: 1.022
        channel_padding: 0.9852
        grouped_conv: 0.9628
        grouped_nhwc: 0.9628
        grouped_odd: 0.9885
        grouped_slope: 0.994
        depthwise_memory: 1.016
        attention: 0.9777
        attention_mask: 0.963
        attention_memory: 1.048
        unfused_attention: 0.9089
        pool_nhwc: 0.9631
        norm_row: 0.9776
        elementwise_memory: 1.004
        transposed_memory: 0.9904
        batch_norm_memory: 1.005
        norm_memory: 1.004
        group_norm_memory: 1.005
        softmax_memory: 0.9973
        reduce_memory: 1.008
        pool_memory: 0.9934
        concat_memory: 0.9958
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
        launch: 0.9606
        conv_launch: 0.9685
        matmul: 0.9622
        tail: 0.9892
        conv: 1.05
