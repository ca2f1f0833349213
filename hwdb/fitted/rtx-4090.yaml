# Written by scripts/fit.
version: 1
calibrations:
  rtx-4090:
    any:
      factors:
        host: 0.9547
        memory: 0.9501
        issue: 1.024
        contraction: 0.9391
        half: 0.9396
        matmul: 0.969
        unaligned: 0.9916
        matmul_memory: 1.027
        batched_memory: 0.9941
        conv: 1.017
        conv_memory: 1.019
        conv_layout: 0.9777
        pointwise_layout: 0.981
        grouped_conv: 0.9978
        grouped_nhwc: 1.016
        grouped_odd: 1.012
        depthwise_memory: 1.017
        attention: 0.9811
        attention_mask: 0.9895
        elementwise_memory: 0.9931
        transposed_memory: 0.9959
        batch_norm_memory: 1.003
        group_norm_memory: 0.9976
        softmax_memory: 1.002
        reduce_memory: 1.004
        unaligned_memory: 0.9946
        stem_memory: 1.004
        channel_padding: 0.9904
        pointwise_odd_layout: 0.9646
    torch-eager:
      rows: 312
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 1.23846083e+10
      most_macs: 5.75187053e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.145
      factors:
        host: 0.6384
        conv_call: 0.9838
        matmul_call: 0.9967
        batch_norm_call: 0.9549
        launch: 0.9927
        memory: 0.9933
        issue: 1.004
        matmul: 0.9646
        unaligned: 0.9885
        matmul_memory: 1.048
        batched_memory: 1.006
        conv: 1.039
        pointwise_conv: 0.9964
        conv_memory: 0.9957
        conv_layout: 0.9506
        pointwise_layout: 0.9577
        grouped_conv: 1.026
        grouped_nhwc: 1.068
        grouped_odd: 1.033
        depthwise_memory: 0.9883
        attention: 0.9767
        norm_row: 1.002
        elementwise_memory: 0.9791
        transposed_memory: 0.9971
        batch_norm_memory: 1.008
        norm_memory: 0.9937
        group_norm_memory: 0.9876
        softmax_memory: 1.008
        unaligned_memory: 1.021
        stem_memory: 1.003
        blend_step: 0.9831
        concat_memory: 1.004
        unfused_attention: 1.159
        pointwise_odd_layout: 0.9221
    torch-compile:
      rows: 161
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 2.47692165e+10
      most_macs: 5.75187053e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.144
      factors:
        host: 1.032
        contraction: 0.9847
        half: 0.9851
        matmul: 0.9658
        unaligned: 0.9926
        matmul_memory: 1.013
        batched_memory: 0.9806
        conv_memory: 1.047
        grouped_conv: 0.9695
        grouped_nhwc: 0.9695
        grouped_odd: 0.995
        depthwise_memory: 1.051
        attention: 0.9808
        attention_mask: 0.9774
        pool_nhwc: 0.9711
        gather: 0.9876
        norm_row: 0.9945
        elementwise_memory: 1.002
        transposed_memory: 0.9916
        norm_memory: 1.002
        group_norm_memory: 1.006
        softmax_memory: 0.9972
        reduce_memory: 1.009
        pool_memory: 0.994
        unaligned_memory: 0.9675
        stem_memory: 1.006
        channel_padding: 0.9767
        concat_memory: 0.9964
        grouped_slope: 0.9977
