# Written by scripts/fit.
version: 1
calibrations:
  rtx-pro-6000-maxq:
    any:
      factors:
        memory: 0.9746
        issue: 1.092
        energy: 0.9821
        contraction: 1.101
        half: 1.099
        matmul: 1.012
        matmul_memory: 1.023
        batched_memory: 0.9956
        unaligned_memory: 0.997
        conv: 1.011
        pointwise_conv: 1.017
        conv_memory: 0.9895
        conv_layout: 1.005
        pointwise_layout: 0.9959
        pointwise_odd_layout: 1.019
        channel_padding: 0.992
        grouped_conv: 0.9927
        grouped_nhwc: 1.006
        grouped_odd: 1.007
        depthwise_memory: 0.9812
        elementwise_memory: 0.9861
        transposed_memory: 1.006
        batch_norm_memory: 0.9956
        norm_memory: 1.003
        concat_memory: 0.9976
    torch-eager:
      rows: 161
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 4.9538433e+10
      most_macs: 1.15037411e+14
      least_batch: 256
      most_batch: 2048
      spread:
        calibrated: 1.155
      factors:
        contraction: 1.013
        half: 1.012
        matmul: 1.006
        matmul_memory: 1.077
        batched_memory: 0.9937
        unaligned_memory: 0.9958
        conv: 1.043
        pointwise_conv: 1.039
        conv_memory: 0.9978
        stem_memory: 1.006
        conv_layout: 1.01
        pointwise_layout: 0.9908
        pointwise_odd_layout: 1.043
        grouped_conv: 0.9699
        grouped_odd: 0.976
        depthwise_memory: 1.003
        unfused_attention: 1.756
        blend_step: 1.352
        norm_row: 0.9978
        elementwise_memory: 0.9667
        transposed_memory: 1.024
        group_norm_memory: 0.9911
    torch-compile:
      rows: 161
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 4.9538433e+10
      most_macs: 1.15037411e+14
      least_batch: 256
      most_batch: 2048
      spread:
        calibrated: 1.139
      factors:
        memory: 0.9956
        issue: 0.9964
        energy: 0.9827
        contraction: 1.011
        half: 1.012
        matmul: 1.02
        matmul_memory: 0.9763
        batched_memory: 0.9964
        unaligned_memory: 0.9976
        conv: 0.9818
        conv_memory: 0.9787
        stem_memory: 0.9974
        channel_padding: 0.9795
        grouped_conv: 1.014
        grouped_nhwc: 1.014
        grouped_odd: 1.04
        depthwise_memory: 0.9549
        attention: 1.02
        attention_memory: 1.01
        unfused_attention: 0.8883
        pool_nhwc: 0.9767
        gather: 0.9846
        norm_row: 0.9439
        elementwise_memory: 0.9949
        batch_norm_memory: 0.9864
        norm_memory: 1.008
        group_norm_memory: 1.013
        softmax_memory: 1.003
        concat_memory: 0.9947
