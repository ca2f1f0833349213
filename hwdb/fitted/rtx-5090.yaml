# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-5090:
    any:
      factors:
        memory: 1.011
        issue: 0.994
        contraction: 1.003
        half: 1.003
        matmul: 1.012
        matmul_memory: 0.9854
        batched_memory: 0.9932
        conv: 1.003
        pointwise_conv: 1.019
        conv_memory: 0.9829
        stem_memory: 0.9972
        conv_layout: 0.9939
        pointwise_odd_layout: 0.9875
        channel_padding: 0.9937
        grouped_conv: 0.9831
        grouped_nhwc: 0.9934
        depthwise_memory: 0.9841
        attention: 0.9834
        norm_row: 1.004
        elementwise_memory: 1.003
        transposed_memory: 1.006
        batch_norm_memory: 0.9895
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
        calibrated: 1.127
      factors:
        memory: 1.006
        issue: 1.013
        energy: 1.008
        contraction: 1.01
        half: 1.01
        matmul: 1.028
        unaligned: 1.003
        matmul_memory: 0.997
        batched_memory: 0.9865
        conv: 1.006
        pointwise_conv: 1.052
        conv_memory: 0.9967
        stem_memory: 0.9917
        conv_layout: 0.9863
        pointwise_odd_layout: 0.9722
        grouped_conv: 0.977
        grouped_odd: 0.9737
        depthwise_memory: 0.988
        attention_mask: 1.02
        unfused_attention: 1.715
        strided: 1.03
        pool: 1.006
        blend_step: 1.207
        norm_row: 1.109
        elementwise_memory: 1.011
        transposed_memory: 1.024
        batch_norm_memory: 0.9867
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
        memory: 0.9953
        issue: 0.9862
        energy: 0.9939
        contraction: 0.9907
        half: 0.9912
        matmul_memory: 0.9704
        pointwise_conv: 0.9915
        conv_memory: 0.9652
        stem_memory: 1.002
        channel_padding: 0.9837
        grouped_conv: 0.9851
        grouped_nhwc: 0.9851
        grouped_odd: 1.031
        grouped_slope: 1.007
        depthwise_memory: 0.9763
        attention: 0.9632
        attention_mask: 0.9815
        attention_memory: 1.035
        unfused_attention: 0.8913
        pool_nhwc: 0.971
        norm_row: 0.9587
        elementwise_memory: 0.9962
        batch_norm_memory: 0.9842
        norm_memory: 1.005
        group_norm_memory: 1.012
        softmax_memory: 1.005
        reduce_memory: 1.003
        concat_memory: 0.9889
