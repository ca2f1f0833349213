# Written by scripts/fit.
version: 1
calibrations:
  rtx-pro-6000-maxq:
    any:
      factors:
        memory: 0.9686
        issue: 1.086
        contraction: 1.115
        half: 1.112
        energy: 0.9969
        matmul: 1.018
        matmul_memory: 1.017
        batched_memory: 0.9958
        conv: 1.013
        pointwise_conv: 1.02
        conv_memory: 0.9913
        conv_layout: 1.004
        pointwise_layout: 0.996
        grouped_conv: 0.9928
        grouped_nhwc: 1.006
        grouped_odd: 1.006
        depthwise_memory: 0.9819
        elementwise_memory: 0.9852
        transposed_memory: 1.007
        batch_norm_memory: 0.9958
        norm_memory: 1.003
        unaligned_memory: 0.9968
        stem_memory: 1.003
        channel_padding: 0.9916
        concat_memory: 0.9978
        pointwise_odd_layout: 1.019
    torch-eager:
      rows: 161
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 4.9538433e+10
      most_macs: 1.15037411e+14
      least_batch: 256
      most_batch: 2048
      spread:
        calibrated: 1.136
      factors:
        contraction: 1.016
        half: 1.015
        matmul: 1.018
        matmul_memory: 1.066
        batched_memory: 0.9924
        conv: 1.047
        pointwise_conv: 1.042
        conv_memory: 0.9969
        conv_layout: 1.01
        pointwise_layout: 0.9911
        grouped_conv: 0.9707
        grouped_odd: 0.977
        depthwise_memory: 1.003
        norm_row: 0.9918
        elementwise_memory: 0.9649
        transposed_memory: 1.024
        batch_norm_memory: 1.002
        group_norm_memory: 0.9911
        unaligned_memory: 0.9956
        stem_memory: 1.006
        blend_step: 1.352
        unfused_attention: 1.752
        pointwise_odd_layout: 1.042
    torch-compile:
      rows: 161
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 4.9538433e+10
      most_macs: 1.15037411e+14
      least_batch: 256
      most_batch: 2048
      spread:
        calibrated: 1.16
      factors:
        memory: 0.9955
        issue: 0.9965
        contraction: 1.011
        half: 1.011
        matmul: 1.021
        matmul_memory: 0.9737
        conv: 0.9839
        pointwise_conv: 1.003
        conv_memory: 0.9836
        grouped_conv: 1.014
        grouped_nhwc: 1.014
        grouped_odd: 1.038
        depthwise_memory: 0.9568
        attention: 1.017
        attention_memory: 1.009
        pool_nhwc: 0.976
        gather: 0.9862
        norm_row: 0.9425
        elementwise_memory: 0.9942
        transposed_memory: 0.9948
        batch_norm_memory: 0.9863
        norm_memory: 1.006
        group_norm_memory: 1.013
        softmax_memory: 1.002
        unaligned_memory: 0.9971
        channel_padding: 0.9786
        concat_memory: 0.9953
        unfused_attention: 0.89
