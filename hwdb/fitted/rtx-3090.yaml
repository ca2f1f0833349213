# Written by scripts/fit.
version: 1
calibrations:
  rtx-3090:
    any:
      factors:
        host: 0.9832
        memory: 0.9378
        issue: 0.9862
        contraction: 0.9544
        half: 0.9604
        matmul: 0.9947
        unaligned: 0.9964
        matmul_memory: 1.019
        unaligned_memory: 1.012
        conv: 0.9903
        pointwise_conv: 0.9894
        conv_memory: 0.9836
        conv_layout: 1.017
        pointwise_odd_layout: 1.015
        channel_padding: 0.9959
        grouped_conv: 0.9835
        grouped_nhwc: 0.9933
        grouped_odd: 0.996
        attention: 1.007
        attention_mask: 0.9785
        norm_row: 1.003
        elementwise_memory: 0.9925
        transposed_memory: 0.9955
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
        host: 0.8589
        conv_call: 0.9957
        batch_norm_call: 0.9837
        memory: 0.9929
        issue: 0.9965
        contraction: 0.9884
        half: 0.9899
        matmul: 0.988
        tile_start: 0.9953
        unaligned: 0.9918
        matmul_memory: 1.044
        batched_memory: 0.9862
        unaligned_memory: 1.028
        conv: 0.9784
        pointwise_conv: 0.9763
        stem_conv: 1.026
        conv_memory: 0.9635
        conv_layout: 1.038
        pointwise_layout: 0.9963
        pointwise_odd_layout: 1.033
        channel_padding: 0.9908
        grouped_conv: 0.9633
        grouped_nhwc: 0.985
        grouped_odd: 0.9911
        depthwise: 1.013
        depthwise_output: 0.9906
        depthwise_memory: 1.003
        attention: 1.015
        attention_mask: 0.9523
        unfused_attention: 0.5975
        strided: 0.938
        transposed: 0.984
        pool: 1.01
        pool_nhwc: 0.9768
        blend_step: 0.7737
        norm_row: 1.042
        elementwise_memory: 0.9793
        transposed_memory: 0.9874
        batch_norm_memory: 1.005
        norm_memory: 0.997
        group_norm_memory: 0.9902
        softmax_memory: 1.003
        copy_memory: 0.9955
