# Written by scripts/fit.
version: 1
calibrations:
  rtx-5090:
    any:
      factors:
        host: 0.9915
        memory: 1.026
        issue: 0.9894
        contraction: 0.9227
        half: 0.9238
        matmul: 0.989
        matmul_memory: 0.9899
        batched_memory: 0.996
        unaligned_memory: 1.004
        conv: 0.9891
        pointwise_conv: 1.008
        conv_memory: 0.9875
        stem_memory: 0.9937
        conv_layout: 0.995
        pointwise_odd_layout: 0.9857
        channel_padding: 0.9929
        grouped_conv: 0.9831
        grouped_nhwc: 0.9922
        depthwise_memory: 0.9952
        attention: 0.9823
        attention_mask: 1.005
        norm_row: 1.005
        elementwise_memory: 1.004
        transposed_memory: 1.007
        batch_norm_memory: 0.9906
        norm_memory: 1.003
        group_norm_memory: 1.007
        concat_memory: 0.998
    torch-eager:
      rows: 161
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 2.47692165e+10
      most_macs: 5.75187053e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.13
      factors:
        host: 0.9749
        batch_norm_call: 0.9944
        memory: 1.006
        issue: 1.003
        contraction: 0.9966
        half: 0.9964
        matmul: 0.9839
        unaligned: 1.004
        matmul_memory: 0.9819
        batched_memory: 0.9892
        conv: 0.996
        pointwise_conv: 1.04
        conv_memory: 0.998
        conv_layout: 0.9888
        pointwise_odd_layout: 0.9681
        grouped_conv: 0.9796
        grouped_odd: 0.9763
        depthwise_memory: 0.9893
        attention: 0.9857
        attention_mask: 1.012
        unfused_attention: 1.682
        strided: 1.006
        blend_step: 1.207
        norm_row: 1.097
        elementwise_memory: 1.014
        transposed_memory: 1.024
        batch_norm_memory: 0.9848
        group_norm_memory: 1.012
    torch-compile:
      rows: 161
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 2.47692165e+10
      most_macs: 5.75187053e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.128
      factors:
        host: 0.9499
        conv_call: 0.9965
        batch_norm_call: 0.9971
        launch: 0.9853
        memory: 0.9974
        issue: 0.9946
        contraction: 0.9834
        half: 0.9839
        matmul: 0.9914
        matmul_memory: 0.9955
        unaligned_memory: 1.008
        conv: 0.9795
        pointwise_conv: 0.9779
        conv_memory: 0.9742
        stem_memory: 0.9917
        channel_padding: 0.9813
        grouped_conv: 0.9824
        grouped_nhwc: 0.9824
        grouped_odd: 1.021
        grouped_slope: 1.006
        attention: 0.9746
        unfused_attention: 0.9356
        transposed: 0.9954
        pool_nhwc: 0.9837
        gather: 0.9917
        norm_row: 0.9894
        batch_norm_memory: 0.9891
        norm_memory: 1.007
        group_norm_memory: 1.009
        softmax_memory: 1.002
        concat_memory: 0.993
