# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-5090:
    any:
      factors:
        launch: 0.9919
        issue: 0.9822
        energy: 0.9969
        contraction: 0.924
        half: 0.9253
        matmul: 0.9886
        matmul_memory: 0.9832
        batched_memory: 0.9916
        conv: 0.9904
        pointwise_conv: 1.009
        conv_memory: 0.9817
        stem_memory: 0.9932
        conv_layout: 0.9921
        pointwise_odd_layout: 0.9868
        channel_padding: 0.9939
        grouped_conv: 0.9811
        grouped_nhwc: 0.9916
        depthwise_memory: 0.9861
        attention: 0.9806
        norm_row: 1.004
        transposed_memory: 1.007
        batch_norm_memory: 0.9898
        norm_memory: 1.003
        group_norm_memory: 1.009
        concat_memory: 0.9969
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
        calibrated: 1.131
      factors:
        launch: 0.989
        memory: 1.006
        issue: 1.008
        matmul: 0.9953
        unaligned: 1.003
        matmul_memory: 0.9945
        batched_memory: 0.9858
        conv: 0.9976
        pointwise_conv: 1.045
        conv_memory: 0.9963
        stem_memory: 0.9915
        conv_layout: 0.9824
        pointwise_layout: 1.002
        pointwise_odd_layout: 0.9705
        grouped_conv: 0.9763
        grouped_odd: 0.9732
        depthwise_memory: 0.9856
        attention: 0.9891
        attention_mask: 1.013
        unfused_attention: 1.731
        strided: 1.026
        blend_step: 1.207
        norm_row: 1.111
        elementwise_memory: 1.009
        transposed_memory: 1.026
        batch_norm_memory: 0.9873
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
        calibrated: 1.143
      factors:
        launch: 0.9929
        memory: 0.9943
        issue: 0.9872
        energy: 0.9947
        contraction: 0.9805
        half: 0.9812
        matmul: 0.979
        matmul_memory: 0.968
        batched_memory: 0.9954
        conv: 0.9808
        pointwise_conv: 0.9771
        conv_memory: 0.9628
        stem_memory: 0.9932
        channel_padding: 0.9841
        grouped_conv: 0.9812
        grouped_nhwc: 0.9812
        grouped_odd: 1.031
        grouped_slope: 1.006
        depthwise_nhwc: 1.004
        depthwise_memory: 0.9832
        attention: 0.9674
        attention_mask: 0.9872
        unfused_attention: 0.8904
        pool_nhwc: 0.9642
        gather: 0.9831
        norm_row: 0.9533
        elementwise_memory: 0.996
        batch_norm_memory: 0.9844
        norm_memory: 1.006
        group_norm_memory: 1.012
        softmax_memory: 1.004
        concat_memory: 0.9888
