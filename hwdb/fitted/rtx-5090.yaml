# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-5090:
    any:
      factors:
        launch: 0.9937
        memory: 1.003
        issue: 0.9727
        energy: 0.9972
        contraction: 0.9241
        half: 0.9253
        matmul: 0.9902
        matmul_memory: 0.9848
        batched_memory: 0.9923
        conv: 0.9908
        pointwise_conv: 1.008
        conv_memory: 0.9808
        stem_memory: 0.9951
        conv_layout: 0.9926
        pointwise_odd_layout: 0.9868
        channel_padding: 0.9938
        grouped_conv: 0.9811
        grouped_nhwc: 0.9917
        depthwise_memory: 0.985
        attention: 0.9785
        norm_row: 1.004
        elementwise_memory: 1.002
        transposed_memory: 1.006
        batch_norm_memory: 0.9896
        norm_memory: 1.002
        group_norm_memory: 1.009
        concat_memory: 0.9967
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
        calibrated: 1.129
      factors:
        launch: 0.9897
        memory: 1.006
        issue: 1.011
        unaligned: 1.004
        matmul_memory: 0.9975
        batched_memory: 0.9864
        pointwise_conv: 1.042
        stem_memory: 0.9912
        conv_layout: 0.9833
        pointwise_layout: 1.003
        pointwise_odd_layout: 0.9704
        grouped_conv: 0.9761
        grouped_odd: 0.9729
        depthwise_memory: 0.9904
        attention: 0.9911
        attention_mask: 1.018
        unfused_attention: 1.731
        strided: 1.029
        blend_step: 1.207
        norm_row: 1.114
        elementwise_memory: 1.01
        transposed_memory: 1.023
        batch_norm_memory: 0.9884
        norm_memory: 1.002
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
        launch: 0.996
        memory: 0.9942
        issue: 0.982
        energy: 0.9946
        contraction: 0.9799
        half: 0.9806
        matmul: 0.9795
        matmul_memory: 0.9686
        batched_memory: 0.9964
        conv: 0.9808
        pointwise_conv: 0.9767
        conv_memory: 0.9586
        stem_memory: 0.9978
        channel_padding: 0.984
        grouped_conv: 0.9815
        grouped_nhwc: 0.9815
        grouped_odd: 1.029
        grouped_slope: 1.006
        depthwise_memory: 0.976
        attention: 0.9608
        attention_mask: 0.9846
        unfused_attention: 0.8976
        pool_nhwc: 0.9656
        norm_row: 0.9616
        elementwise_memory: 0.9962
        batch_norm_memory: 0.9827
        norm_memory: 1.004
        group_norm_memory: 1.012
        reduce_memory: 1.003
        concat_memory: 0.9879
