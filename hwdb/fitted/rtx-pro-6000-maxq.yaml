# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-pro-6000-maxq:
    any:
      factors:
        memory: 1.048
        issue: 1.075
        energy: 0.9639
        contraction: 1.065
        half: 1.066
        matmul_memory: 1.047
        batched_memory: 0.9941
        unaligned_memory: 0.9976
        pointwise_conv: 1.003
        conv_memory: 1.006
        stem_memory: 1.01
        conv_layout: 1.015
        pointwise_odd_layout: 1.026
        channel_padding: 0.995
        grouped_nhwc: 1.01
        grouped_odd: 1.011
        depthwise_memory: 0.9812
        norm_row: 0.9948
        elementwise_memory: 0.9883
        transposed_memory: 1.003
        batch_norm_memory: 1.004
        norm_memory: 1.003
        concat_memory: 0.9978
    torch-eager:
      timed_on:
      - {models: 158}
      rows: 161
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      sorts:
        convolutional: [amp-fp16]
        dense: [amp-fp16]
      most_weights: 788 MB
      least_macs: 4.9538433e+10
      most_macs: 1.15037411e+14
      least_batch: 256
      most_batch: 2048
      spread:
        calibrated: 1.165
      factors:
        memory: 1.006
        issue: 1.021
        energy: 1.027
        contraction: 1.005
        half: 1.005
        matmul: 0.9946
        matmul_memory: 1.123
        batched_memory: 0.9974
        unaligned_memory: 1.003
        conv: 1.026
        pointwise_conv: 1.01
        conv_memory: 1.006
        conv_layout: 1.033
        pointwise_odd_layout: 1.06
        grouped_conv: 0.9744
        grouped_odd: 0.9788
        depthwise_memory: 1.009
        unfused_attention: 1.703
        strided: 1.014
        transposed: 1.02
        pool: 1.026
        blend_step: 1.289
        elementwise_memory: 0.9694
        transposed_memory: 1.019
        batch_norm_memory: 1.014
        group_norm_memory: 0.9887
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
      least_macs: 4.9538433e+10
      most_macs: 1.15037411e+14
      least_batch: 256
      most_batch: 2048
      spread:
        calibrated: 1.167
      factors:
        issue: 0.9972
        energy: 0.9384
        contraction: 1.01
        half: 1.011
        matmul: 1.007
        matmul_memory: 0.987
        batched_memory: 0.9893
        unaligned_memory: 0.992
        conv: 0.9754
        pointwise_conv: 0.9974
        conv_memory: 1.009
        stem_memory: 1.015
        channel_padding: 0.9886
        grouped_conv: 1.022
        grouped_nhwc: 1.022
        grouped_odd: 1.047
        depthwise_nhwc: 1.009
        depthwise_memory: 0.9498
        attention: 1.03
        unfused_attention: 0.8585
        strided: 1.008
        transposed: 0.9934
        batch_norm_nhwc: 0.9961
        pool_nhwc: 0.9614
        norm_row: 0.9196
        batch_norm_memory: 0.9978
        norm_memory: 1.007
        group_norm_memory: 1.013
        reduce_memory: 1.002
        concat_memory: 0.9936
