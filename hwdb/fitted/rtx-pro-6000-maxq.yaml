# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-pro-6000-maxq:
    any:
      factors:
        memory: 1.053
        issue: 1.123
        energy: 0.9436
        contraction: 1.12
        half: 1.119
        matmul: 1.006
        matmul_memory: 1.043
        batched_memory: 0.9957
        unaligned_memory: 0.9961
        conv: 1.011
        pointwise_conv: 1.016
        conv_memory: 1.006
        stem_memory: 1.008
        conv_layout: 1.014
        pointwise_odd_layout: 1.026
        channel_padding: 0.9953
        grouped_nhwc: 1.01
        grouped_odd: 1.013
        depthwise_memory: 0.979
        attention: 1.02
        norm_row: 0.9927
        elementwise_memory: 0.9895
        transposed_memory: 1.004
        batch_norm_memory: 1.003
        norm_memory: 1.003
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
        calibrated: 1.136
      factors:
        memory: 1.007
        issue: 1.032
        contraction: 1.013
        half: 1.012
        matmul: 1.008
        matmul_memory: 1.119
        conv: 1.038
        pointwise_conv: 1.022
        conv_memory: 1.006
        stem_memory: 1.006
        conv_layout: 1.031
        pointwise_layout: 0.9977
        pointwise_odd_layout: 1.059
        grouped_conv: 0.9751
        grouped_odd: 0.9798
        depthwise_memory: 1.006
        unfused_attention: 1.663
        blend_step: 1.285
        norm_row: 0.9733
        elementwise_memory: 0.9728
        transposed_memory: 1.019
        batch_norm_memory: 1.013
        group_norm_memory: 0.9889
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
        calibrated: 1.169
      factors:
        issue: 0.9978
        energy: 0.9453
        contraction: 1.015
        half: 1.016
        matmul: 1.006
        matmul_memory: 0.9812
        batched_memory: 0.9886
        unaligned_memory: 0.9895
        conv: 0.9878
        pointwise_conv: 1.014
        conv_memory: 1.006
        stem_memory: 1.011
        channel_padding: 0.9887
        grouped_conv: 1.023
        grouped_nhwc: 1.023
        grouped_odd: 1.05
        depthwise_memory: 0.9476
        attention: 1.024
        attention_memory: 1.048
        unfused_attention: 0.8405
        pool_nhwc: 0.9647
        norm_row: 0.9135
        batch_norm_memory: 0.9971
        norm_memory: 1.006
        group_norm_memory: 1.013
        reduce_memory: 1.002
        concat_memory: 0.9943
