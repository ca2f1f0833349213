# Written by scripts/fit.
version: 1
calibrations:
  rtx-pro-6000-maxq:
    any:
      factors:
        memory: 0.9674
        issue: 1.111
        energy: 0.9843
        contraction: 1.139
        half: 1.137
        matmul: 1.013
        matmul_memory: 1.023
        batched_memory: 0.9939
        unaligned_memory: 0.9932
        conv: 1.018
        pointwise_conv: 1.014
        conv_memory: 0.996
        conv_layout: 1.007
        pointwise_layout: 0.9962
        pointwise_odd_layout: 1.022
        channel_padding: 0.9939
        grouped_nhwc: 1.011
        grouped_odd: 1.011
        depthwise_memory: 0.9818
        elementwise_memory: 0.9842
        transposed_memory: 1.005
        norm_memory: 1.003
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
        energy: 0.9933
        contraction: 1.013
        half: 1.012
        matmul: 1.008
        matmul_memory: 1.075
        batched_memory: 0.995
        unaligned_memory: 0.9935
        conv: 1.044
        pointwise_conv: 1.027
        conv_memory: 0.9941
        stem_memory: 1.006
        conv_layout: 1.017
        pointwise_layout: 0.9914
        pointwise_odd_layout: 1.05
        grouped_conv: 0.9737
        grouped_odd: 0.9787
        depthwise_memory: 1.005
        unfused_attention: 1.552
        blend_step: 1.283
        norm_row: 0.9615
        elementwise_memory: 0.9614
        transposed_memory: 1.02
        batch_norm_memory: 1.006
        group_norm_memory: 0.9897
    torch-compile:
      rows: 161
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 4.9538433e+10
      most_macs: 1.15037411e+14
      least_batch: 256
      most_batch: 2048
      spread:
        calibrated: 1.133
      factors:
        memory: 0.996
        energy: 0.991
        contraction: 1.02
        half: 1.02
        matmul: 1.021
        matmul_memory: 0.9782
        batched_memory: 0.9912
        unaligned_memory: 0.9912
        conv: 0.9971
        pointwise_conv: 1.005
        conv_memory: 0.997
        stem_memory: 0.9972
        channel_padding: 0.9846
        grouped_conv: 1.025
        grouped_nhwc: 1.025
        grouped_odd: 1.047
        depthwise_memory: 0.9551
        attention: 1.028
        attention_memory: 1.009
        unfused_attention: 0.8466
        pool_nhwc: 0.9846
        gather: 0.9934
        norm_row: 0.9457
        elementwise_memory: 0.9952
        batch_norm_memory: 0.9938
        norm_memory: 1.008
        group_norm_memory: 1.009
        reduce_memory: 0.9969
        concat_memory: 0.9978
