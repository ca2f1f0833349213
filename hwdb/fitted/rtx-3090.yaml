# Written by scripts/fit.
version: 1
calibrations:
  rtx-3090:
    any:
      factors:
        host: 0.9832
        memory: 0.9375
        issue: 0.9869
        contraction: 0.9549
        half: 0.9609
        matmul: 0.9945
        unaligned: 0.9962
        matmul_memory: 1.019
        conv: 0.9901
        pointwise_conv: 0.9893
        conv_memory: 0.9832
        conv_layout: 1.017
        grouped_conv: 0.9835
        grouped_nhwc: 0.9934
        grouped_odd: 0.9961
        attention: 1.007
        attention_mask: 0.9813
        norm_row: 1.003
        elementwise_memory: 0.9925
        transposed_memory: 0.9955
        unaligned_memory: 1.012
        channel_padding: 0.9961
        pointwise_odd_layout: 1.014
    torch-eager:
      rows: 299
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 2.47692165e+10
      most_macs: 5.68159749e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.158
      factors:
        host: 0.8589
        conv_call: 0.9957
        batch_norm_call: 0.9837
        memory: 0.9929
        issue: 0.9967
        contraction: 0.9885
        half: 0.9901
        matmul: 0.9878
        tile_start: 0.9953
        unaligned: 0.9915
        matmul_memory: 1.043
        batched_memory: 0.9856
        conv: 0.9779
        pointwise_conv: 0.9761
        stem_conv: 1.027
        conv_memory: 0.9626
        conv_layout: 1.038
        pointwise_layout: 0.9966
        grouped_conv: 0.9632
        grouped_nhwc: 0.9851
        grouped_odd: 0.9912
        depthwise: 1.013
        depthwise_memory: 1.003
        attention: 1.016
        attention_mask: 0.9583
        strided: 0.9377
        transposed: 0.9824
        pool: 1.01
        pool_nhwc: 0.9773
        norm_row: 1.043
        elementwise_memory: 0.9792
        transposed_memory: 0.9875
        batch_norm_memory: 1.006
        norm_memory: 0.9971
        group_norm_memory: 0.9902
        softmax_memory: 1.003
        copy_memory: 0.9954
        unaligned_memory: 1.027
        channel_padding: 0.9912
        blend_step: 0.7736
        unfused_attention: 0.5957
        depthwise_output: 0.9906
        pointwise_odd_layout: 1.033
