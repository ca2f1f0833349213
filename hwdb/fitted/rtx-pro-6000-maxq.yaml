# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-pro-6000-maxq:
    any:
      factors:
        memory: 1.058
        issue: 1.134
        energy: 0.9455
        contraction: 1.138
        half: 1.136
        matmul: 1.009
        matmul_memory: 1.042
        unaligned_memory: 0.9924
        conv: 1.014
        pointwise_conv: 1.02
        conv_memory: 1.011
        conv_layout: 1.011
        pointwise_odd_layout: 1.026
        channel_padding: 0.9959
        grouped_conv: 0.9959
        grouped_nhwc: 1.007
        grouped_odd: 1.01
        depthwise_memory: 0.9807
        attention: 1.022
        norm_row: 0.9927
        elementwise_memory: 0.9892
        transposed_memory: 1.006
        batch_norm_memory: 1.003
        norm_memory: 1.005
    torch-eager:
      timed_on:
      - {models: 158}
      rows: 161
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 4.9538433e+10
      most_macs: 1.15037411e+14
      least_batch: 256
      most_batch: 2048
      spread:
        calibrated: 1.142
      factors:
        memory: 1.008
        issue: 1.037
        energy: 0.9926
        contraction: 1.016
        half: 1.015
        matmul: 1.013
        matmul_memory: 1.115
        batched_memory: 1.003
        unaligned_memory: 1.002
        conv: 1.039
        pointwise_conv: 1.037
        conv_memory: 1.007
        stem_memory: 1.005
        conv_layout: 1.026
        pointwise_odd_layout: 1.059
        grouped_conv: 0.9754
        grouped_odd: 0.981
        depthwise_memory: 1.006
        unfused_attention: 1.643
        blend_step: 1.283
        norm_row: 0.9682
        elementwise_memory: 0.9736
        transposed_memory: 1.023
        batch_norm_memory: 1.012
        group_norm_memory: 0.9885
        copy_memory: 1.003
    torch-compile:
      timed_on:
      - {models: 158}
      rows: 161
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 4.9538433e+10
      most_macs: 1.15037411e+14
      least_batch: 256
      most_batch: 2048
      spread:
        calibrated: 1.173
      factors:
        issue: 0.9947
        energy: 0.9525
        contraction: 1.017
        half: 1.017
        matmul: 1.008
        matmul_memory: 0.9848
        unaligned_memory: 0.9806
        conv: 0.9925
        pointwise_conv: 1.008
        conv_memory: 1.018
        stem_memory: 0.9964
        channel_padding: 0.9897
        grouped_conv: 1.016
        grouped_nhwc: 1.016
        grouped_odd: 1.042
        depthwise_memory: 0.9517
        attention: 1.031
        unfused_attention: 0.8357
        transposed: 0.987
        pool_nhwc: 0.9656
        gather: 0.9744
        norm_row: 0.9185
        elementwise_memory: 0.9967
        batch_norm_memory: 0.9966
        norm_memory: 1.013
        group_norm_memory: 1.013
        concat_memory: 0.9967
