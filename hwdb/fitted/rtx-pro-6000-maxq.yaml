# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-pro-6000-maxq:
    any:
      factors:
        memory: 1.05
        issue: 1.107
        energy: 0.9547
        contraction: 1.065
        half: 1.066
        matmul_memory: 1.045
        batched_memory: 0.9967
        unaligned_memory: 0.9966
        pointwise_conv: 1.003
        conv_memory: 1.006
        stem_memory: 1.01
        conv_layout: 1.014
        pointwise_odd_layout: 1.025
        channel_padding: 0.9953
        grouped_conv: 0.9974
        grouped_nhwc: 1.009
        grouped_odd: 1.01
        depthwise_memory: 0.9804
        norm_row: 0.9934
        elementwise_memory: 0.9885
        transposed_memory: 1.003
        batch_norm_memory: 1.004
        norm_memory: 1.003
        concat_memory: 0.9977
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
        calibrated: 1.152
      factors:
        memory: 1.006
        issue: 1.029
        energy: 1.024
        contraction: 1.006
        half: 1.005
        matmul: 0.9968
        matmul_memory: 1.116
        batched_memory: 1.004
        unaligned_memory: 1.004
        conv: 1.026
        pointwise_conv: 1.008
        conv_memory: 1.006
        conv_layout: 1.032
        pointwise_odd_layout: 1.057
        grouped_conv: 0.974
        grouped_odd: 0.9783
        depthwise_memory: 1.006
        unfused_attention: 1.696
        transposed: 1.025
        pool: 1.019
        blend_step: 1.287
        norm_row: 0.9827
        elementwise_memory: 0.9698
        transposed_memory: 1.018
        batch_norm_memory: 1.013
        group_norm_memory: 0.9888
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
        calibrated: 1.173
      factors:
        issue: 0.9965
        energy: 0.9326
        contraction: 1.01
        half: 1.011
        matmul: 1.005
        matmul_memory: 0.9891
        batched_memory: 0.9891
        unaligned_memory: 0.9882
        conv: 0.9761
        conv_memory: 1.008
        stem_memory: 1.015
        channel_padding: 0.9892
        grouped_conv: 1.021
        grouped_nhwc: 1.021
        grouped_odd: 1.046
        depthwise_nhwc: 1.008
        depthwise_memory: 0.9508
        unfused_attention: 0.8609
        strided: 0.9925
        transposed: 0.9794
        batch_norm_nhwc: 0.9956
        pool_nhwc: 0.9589
        norm_row: 0.9158
        batch_norm_memory: 0.9969
        norm_memory: 1.007
        group_norm_memory: 1.013
        reduce_memory: 1.002
        concat_memory: 0.994
