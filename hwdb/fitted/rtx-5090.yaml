# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-5090:
    any:
      factors:
        memory: 1.011
        issue: 0.9945
        contraction: 1.004
        half: 1.003
        matmul: 1.011
        matmul_memory: 0.9854
        batched_memory: 0.993
        conv: 1.003
        pointwise_conv: 1.019
        conv_memory: 0.9828
        stem_memory: 0.9972
        conv_layout: 0.994
        pointwise_odd_layout: 0.9875
        channel_padding: 0.9937
        grouped_conv: 0.9832
        grouped_nhwc: 0.9934
        depthwise_memory: 0.9841
        attention: 0.9833
        norm_row: 1.004
        elementwise_memory: 1.003
        transposed_memory: 1.006
        batch_norm_memory: 0.9893
        norm_memory: 1.003
        group_norm_memory: 1.009
        concat_memory: 0.997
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
        calibrated: 1.126
      factors:
        memory: 1.006
        issue: 1.012
        energy: 1.007
        contraction: 1.01
        half: 1.01
        matmul: 1.028
        unaligned: 1.003
        matmul_memory: 0.9972
        batched_memory: 0.9857
        conv: 1.006
        pointwise_conv: 1.052
        conv_memory: 0.9963
        stem_memory: 0.9915
        conv_layout: 0.9865
        pointwise_odd_layout: 0.9722
        grouped_conv: 0.9771
        grouped_odd: 0.9737
        depthwise_memory: 0.9877
        attention_mask: 1.02
        unfused_attention: 1.715
        strided: 1.03
        pool: 1.006
        blend_step: 1.207
        norm_row: 1.109
        elementwise_memory: 1.011
        transposed_memory: 1.025
        batch_norm_memory: 0.9862
        norm_memory: 1.003
        group_norm_memory: 1.012
        concat_memory: 1.003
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
        calibrated: 1.144
      factors:
        memory: 0.9952
        issue: 0.9868
        energy: 0.9945
        contraction: 0.9908
        half: 0.9913
        matmul_memory: 0.9703
        pointwise_conv: 0.9918
        conv_memory: 0.9652
        stem_memory: 1.002
        channel_padding: 0.9836
        grouped_conv: 0.9851
        grouped_nhwc: 0.9851
        grouped_odd: 1.03
        grouped_slope: 1.007
        depthwise_memory: 0.9766
        attention: 0.9632
        attention_mask: 0.9815
        attention_memory: 1.034
        unfused_attention: 0.892
        pool_nhwc: 0.9707
        norm_row: 0.9586
        elementwise_memory: 0.9962
        batch_norm_memory: 0.9842
        norm_memory: 1.005
        group_norm_memory: 1.012
        softmax_memory: 1.006
        reduce_memory: 1.003
        concat_memory: 0.9886
