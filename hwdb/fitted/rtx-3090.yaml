# Written by scripts/fit.
version: 1
calibrations:
  rtx-3090:
    any:
      factors:
        host: 0.9828
        memory: 0.933
        issue: 0.9776
        contraction: 0.9604
        half: 0.9667
        matmul: 0.997
        unaligned: 0.9962
        matmul_memory: 1.016
        conv: 0.9917
        pointwise_conv: 0.9909
        conv_memory: 0.9827
        conv_layout: 1.017
        grouped_conv: 0.9839
        grouped_nhwc: 0.9933
        grouped_odd: 0.9967
        attention: 1.005
        attention_mask: 0.9803
        norm_row: 1.003
        elementwise_memory: 0.9918
        transposed_memory: 0.9955
        unaligned_memory: 1.012
        channel_padding: 0.9959
        pointwise_odd_layout: 1.015
    torch-eager:
      rows: 299
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 2.47692165e+10
      most_macs: 5.68159749e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.146
      factors:
        host: 0.8557
        conv_call: 0.9956
        batch_norm_call: 0.9832
        memory: 0.9923
        issue: 0.9943
        contraction: 0.9899
        half: 0.9916
        matmul: 0.9933
        tile_start: 0.9858
        unaligned: 0.9915
        matmul_memory: 1.037
        batched_memory: 0.9854
        conv: 0.9814
        pointwise_conv: 0.9797
        stem_conv: 1.025
        conv_memory: 0.9615
        conv_layout: 1.038
        pointwise_layout: 0.9966
        grouped_conv: 0.9642
        grouped_nhwc: 0.985
        grouped_odd: 0.9926
        depthwise: 1.016
        depthwise_memory: 1.002
        attention: 1.012
        attention_mask: 0.9562
        strided: 0.9386
        transposed: 0.9812
        pool: 1.013
        pool_nhwc: 0.9787
        norm_row: 1.046
        elementwise_memory: 0.9774
        transposed_memory: 0.9877
        batch_norm_memory: 1.005
        norm_memory: 0.9971
        group_norm_memory: 0.9905
        softmax_memory: 1.003
        copy_memory: 0.9956
        unaligned_memory: 1.026
        channel_padding: 0.9908
        blend_step: 0.7736
        unfused_attention: 0.5894
        depthwise_output: 0.9914
        pointwise_odd_layout: 1.034
