# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-5090:
    any:
      factors:
        memory: 1.011
        issue: 0.9882
        contraction: 1.005
        half: 1.004
        matmul: 1.01
        matmul_memory: 0.9868
        batched_memory: 0.9917
        conv: 1.003
        pointwise_conv: 1.019
        conv_memory: 0.9822
        stem_memory: 0.9972
        conv_layout: 0.9933
        pointwise_odd_layout: 0.9886
        channel_padding: 0.9936
        grouped_conv: 0.9823
        grouped_nhwc: 0.9929
        depthwise_memory: 0.9831
        attention: 0.9844
        norm_row: 1.005
        elementwise_memory: 1.003
        transposed_memory: 1.006
        batch_norm_memory: 0.9892
        norm_memory: 1.003
        group_norm_memory: 1.009
        concat_memory: 0.9971
    torch-eager:
      timed_on:
      - {models: 158}
      rows: 161
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      sorts:
        convolutional: [amp-fp16]
        dense: [amp-fp16]
      most_weights: 788 MB
      least_macs: 2.47692165e+10
      most_macs: 5.75187053e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.134
      factors:
        memory: 1.006
        issue: 1.007
        energy: 1.008
        contraction: 1.01
        half: 1.009
        matmul: 1.024
        unaligned: 1.003
        batched_memory: 0.9847
        conv: 1.005
        pointwise_conv: 1.056
        conv_memory: 0.9956
        stem_memory: 0.9924
        conv_layout: 0.985
        pointwise_odd_layout: 0.9746
        grouped_conv: 0.9761
        grouped_odd: 0.9732
        depthwise_memory: 0.9879
        attention: 0.9965
        attention_mask: 1.017
        unfused_attention: 1.716
        strided: 1.048
        pool: 1.015
        blend_step: 1.208
        norm_row: 1.13
        elementwise_memory: 1.012
        transposed_memory: 1.026
        batch_norm_memory: 0.9854
        norm_memory: 1.003
        group_norm_memory: 1.012
        concat_memory: 1.004
    torch-compile:
      timed_on:
      - {models: 158}
      rows: 161
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      sorts:
        convolutional: [amp-fp16]
        dense: [amp-fp16]
      most_weights: 788 MB
      least_macs: 2.47692165e+10
      most_macs: 5.75187053e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.149
      factors:
        memory: 0.9947
        issue: 0.9903
        energy: 0.9939
        contraction: 0.9915
        half: 0.9919
        matmul_memory: 0.9687
        batched_memory: 0.9966
        unaligned_memory: 1.003
        pointwise_conv: 0.9894
        conv_memory: 0.9647
        channel_padding: 0.9833
        grouped_conv: 0.9842
        grouped_nhwc: 0.9842
        grouped_odd: 1.03
        grouped_slope: 1.007
        depthwise_memory: 0.9742
        attention: 0.9687
        attention_mask: 0.9867
        attention_memory: 1.033
        unfused_attention: 0.886
        pool_nhwc: 0.9725
        norm_row: 0.9576
        elementwise_memory: 0.9962
        batch_norm_memory: 0.9846
        norm_memory: 1.006
        group_norm_memory: 1.012
        softmax_memory: 1.005
        reduce_memory: 1.003
        concat_memory: 0.9881
