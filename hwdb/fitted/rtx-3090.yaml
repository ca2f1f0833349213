# Written by scripts/fit.
version: 1
calibrations:
  rtx-3090:
    any:
      factors:
        host: 0.984
        memory: 0.9372
        issue: 0.973
        contraction: 0.9556
        half: 0.9627
        matmul: 0.9957
        unaligned: 0.9957
        matmul_memory: 1.019
        unaligned_memory: 1.012
        conv: 0.9927
        pointwise_conv: 0.9856
        conv_memory: 0.983
        conv_layout: 1.019
        pointwise_odd_layout: 1.023
        channel_padding: 0.9961
        grouped_conv: 0.9871
        grouped_nhwc: 0.995
        grouped_odd: 0.9977
        depthwise_memory: 1.002
        attention: 1.008
        attention_mask: 0.9767
        elementwise_memory: 0.9924
        transposed_memory: 0.9935
        batch_norm_memory: 1.003
    torch-eager:
      rows: 299
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 2.47692165e+10
      most_macs: 5.68159749e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.161
      factors:
        host: 0.8647
        conv_call: 0.9959
        batch_norm_call: 0.9844
        memory: 0.9928
        issue: 0.9932
        contraction: 0.9887
        half: 0.9905
        matmul: 0.9904
        tile_start: 0.9949
        unaligned: 0.9903
        matmul_memory: 1.043
        batched_memory: 0.9909
        unaligned_memory: 1.028
        conv: 0.9837
        pointwise_conv: 0.9679
        stem_conv: 1.019
        conv_memory: 0.9621
        stem_memory: 1.003
        conv_layout: 1.044
        pointwise_layout: 0.9978
        pointwise_odd_layout: 1.052
        channel_padding: 0.9912
        grouped_conv: 0.9712
        grouped_nhwc: 0.9888
        grouped_odd: 0.9949
        depthwise: 1.026
        depthwise_memory: 1.005
        attention: 1.018
        attention_mask: 0.9484
        unfused_attention: 0.5286
        strided: 0.9443
        transposed: 0.9791
        pool: 1.008
        pool_nhwc: 0.9886
        blend_step: 0.7343
        norm_row: 1.022
        elementwise_memory: 0.979
        transposed_memory: 0.9821
        batch_norm_memory: 1.009
        norm_memory: 0.9966
        group_norm_memory: 0.9881
        softmax_memory: 1.003
        copy_memory: 0.9954
