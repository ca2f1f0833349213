# Written by scripts/fit.
version: 1
calibrations:
  rtx-4090:
    any:
      factors:
        host: 0.9545
        memory: 0.9511
        issue: 1.045
        contraction: 0.935
        half: 0.936
        matmul: 0.9665
        unaligned: 0.9907
        matmul_memory: 1.031
        batched_memory: 0.9941
        unaligned_memory: 0.9929
        conv: 1.017
        pointwise_conv: 0.9944
        conv_memory: 1.023
        stem_memory: 1.005
        conv_layout: 0.9777
        pointwise_layout: 0.981
        pointwise_odd_layout: 0.9671
        channel_padding: 0.9928
        grouped_nhwc: 1.016
        grouped_odd: 1.01
        grouped_slope: 0.9977
        depthwise_memory: 1.02
        attention: 0.9826
        attention_mask: 0.9868
        elementwise_memory: 0.9936
        transposed_memory: 0.9934
        batch_norm_memory: 1.007
        norm_memory: 0.9973
        group_norm_memory: 0.9954
        softmax_memory: 1.003
        reduce_memory: 1.004
    torch-eager:
      rows: 312
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 1.23846083e+10
      most_macs: 5.75187053e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.16
      factors:
        host: 0.6426
        conv_call: 0.9842
        matmul_call: 0.9967
        batch_norm_call: 0.9554
        launch: 0.9897
        memory: 0.9921
        issue: 1.005
        contraction: 0.9944
        half: 0.9944
        matmul: 0.9513
        unaligned: 0.9867
        matmul_memory: 1.06
        batched_memory: 1.012
        unaligned_memory: 1.021
        conv: 1.03
        pointwise_conv: 0.979
        conv_memory: 0.9961
        conv_layout: 0.9505
        pointwise_layout: 0.9577
        pointwise_odd_layout: 0.9275
        grouped_conv: 1.034
        grouped_nhwc: 1.072
        grouped_odd: 1.037
        grouped_slope: 1.003
        depthwise_memory: 0.9916
        attention: 0.9764
        attention_mask: 0.9915
        unfused_attention: 1.074
        blend_step: 0.9321
        norm_row: 0.9729
        elementwise_memory: 0.9788
        transposed_memory: 0.9876
        batch_norm_memory: 1.011
        norm_memory: 0.9921
        group_norm_memory: 0.9848
        softmax_memory: 1.01
        concat_memory: 1.004
    torch-compile:
      rows: 161
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 2.47692165e+10
      most_macs: 5.75187053e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.133
      factors:
        host: 1.024
        memory: 1.002
        issue: 1.006
        contraction: 0.9889
        half: 0.9891
        matmul: 0.9737
        unaligned: 0.9924
        matmul_memory: 1.011
        batched_memory: 0.9755
        unaligned_memory: 0.9638
        conv: 1.008
        pointwise_conv: 1.009
        conv_memory: 1.056
        stem_memory: 1.01
        channel_padding: 0.983
        grouped_conv: 0.9672
        grouped_nhwc: 0.9672
        grouped_odd: 0.9872
        grouped_slope: 0.9919
        depthwise_memory: 1.054
        attention: 0.9845
        attention_mask: 0.9788
        unfused_attention: 0.9547
        pool_nhwc: 0.9746
        gather: 0.9958
        norm_row: 0.9963
        elementwise_memory: 1.004
        batch_norm_memory: 1.007
        group_norm_memory: 1.003
        reduce_memory: 1.008
        pool_memory: 0.9942
