# Written by scripts/fit.
version: 1
calibrations:
  rtx-pro-6000-maxq:
    any:
      factors:
        memory: 0.9738
        issue: 1.091
        contraction: 1.1
        half: 1.098
        energy: 0.9842
        matmul: 1.012
        matmul_memory: 1.023
        batched_memory: 0.996
        conv: 1.011
        pointwise_conv: 1.018
        conv_memory: 0.9912
        conv_layout: 1.004
        pointwise_layout: 0.9957
        grouped_conv: 0.9927
        grouped_nhwc: 1.006
        grouped_odd: 1.007
        depthwise_memory: 0.982
        elementwise_memory: 0.9858
        transposed_memory: 1.007
        batch_norm_memory: 0.9957
        norm_memory: 1.003
        unaligned_memory: 0.9965
        stem_memory: 1.002
        channel_padding: 0.9917
        concat_memory: 0.9977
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
        calibrated: 1.148
      factors:
        contraction: 1.013
        half: 1.012
        matmul: 1.009
        matmul_memory: 1.077
        batched_memory: 0.9936
        conv: 1.042
        pointwise_conv: 1.039
        conv_memory: 0.9966
        conv_layout: 1.01
        pointwise_layout: 0.9904
        grouped_conv: 0.9703
        grouped_odd: 0.9764
        depthwise_memory: 1.003
        norm_row: 0.9971
        elementwise_memory: 0.9665
        transposed_memory: 1.024
        group_norm_memory: 0.9911
        unaligned_memory: 0.9961
        stem_memory: 1.006
        blend_step: 1.352
        unfused_attention: 1.754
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
        calibrated: 1.153
      factors:
        memory: 0.9956
        issue: 0.9967
        contraction: 1.011
        half: 1.011
        energy: 0.9824
        matmul: 1.019
        matmul_memory: 0.9777
        batched_memory: 0.9974
        conv: 0.9837
        conv_memory: 0.9837
        grouped_conv: 1.014
        grouped_nhwc: 1.014
        grouped_odd: 1.04
        depthwise_memory: 0.9572
        attention: 1.018
        attention_memory: 1.009
        pool_nhwc: 0.9763
        gather: 0.986
        norm_row: 0.9433
        elementwise_memory: 0.9942
        transposed_memory: 0.995
        batch_norm_memory: 0.9866
        norm_memory: 1.006
        group_norm_memory: 1.013
        unaligned_memory: 0.9961
        channel_padding: 0.9788
        concat_memory: 0.9952
        unfused_attention: 0.8911
