# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-pro-6000-maxq:
    any:
      factors:
        memory: 1.05
        issue: 1.112
        energy: 0.9469
        contraction: 1.123
        half: 1.122
        matmul: 1.006
        matmul_memory: 1.043
        batched_memory: 0.994
        unaligned_memory: 0.9971
        conv: 1.012
        pointwise_conv: 1.013
        conv_memory: 1.009
        stem_memory: 1.004
        conv_layout: 1.013
        pointwise_odd_layout: 1.026
        channel_padding: 0.9953
        grouped_nhwc: 1.01
        grouped_odd: 1.012
        depthwise_memory: 0.9818
        attention: 1.023
        norm_row: 0.993
        elementwise_memory: 0.989
        transposed_memory: 1.005
        batch_norm_memory: 1.003
        norm_memory: 1.004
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
        calibrated: 1.143
      factors:
        memory: 1.007
        issue: 1.03
        energy: 0.9938
        contraction: 1.014
        half: 1.013
        matmul: 1.01
        matmul_memory: 1.12
        batched_memory: 0.9969
        conv: 1.037
        pointwise_conv: 1.022
        conv_memory: 1.003
        stem_memory: 1.006
        conv_layout: 1.03
        pointwise_layout: 0.9964
        pointwise_odd_layout: 1.059
        grouped_conv: 0.9749
        grouped_odd: 0.9796
        depthwise_memory: 1.007
        unfused_attention: 1.659
        blend_step: 1.285
        norm_row: 0.9769
        elementwise_memory: 0.9724
        transposed_memory: 1.022
        batch_norm_memory: 1.011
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
        calibrated: 1.174
      factors:
        issue: 0.997
        energy: 0.9528
        contraction: 1.016
        half: 1.016
        matmul: 1.003
        matmul_memory: 0.9825
        batched_memory: 0.9897
        unaligned_memory: 0.9922
        conv: 0.9899
        pointwise_conv: 1.007
        conv_memory: 1.016
        channel_padding: 0.9886
        grouped_conv: 1.022
        grouped_nhwc: 1.022
        grouped_odd: 1.047
        depthwise_memory: 0.9526
        attention: 1.029
        unfused_attention: 0.8335
        pool_nhwc: 0.9656
        gather: 0.9853
        norm_row: 0.9141
        elementwise_memory: 0.9972
        batch_norm_memory: 0.9967
        norm_memory: 1.009
        group_norm_memory: 1.012
        reduce_memory: 1.002
        concat_memory: 0.9952
