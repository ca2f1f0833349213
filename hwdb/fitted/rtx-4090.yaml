# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-4090:
    any:
      factors:
        launch: 0.9886
        memory: 0.9801
        streaming: 1.006
        issue: 1.044
        contraction: 0.9887
        tf32: 1.002
        half: 0.9869
        matmul: 0.9764
        tail: 0.9962
        unaligned: 0.9927
        matmul_memory: 1.055
        batched_memory: 0.9878
        unaligned_memory: 0.9934
        conv: 1.031
        pointwise_conv: 1.005
        conv_memory: 1.02
        stem_memory: 1.011
        conv_layout: 0.9696
        pointwise_layout: 0.9782
        pointwise_odd_layout: 0.9668
        channel_padding: 0.9949
        grouped_nhwc: 1.016
        grouped_odd: 1.01
        attention: 0.9887
        attention_mask: 0.9816
        attention_memory: 1.018
        elementwise_memory: 0.9938
        transposed_memory: 0.9943
        batch_norm_memory: 1.01
        group_norm_memory: 0.9944
        reduce_memory: 1.003
    torch-eager:
      timed_on:
      - {models: 168}
      rows: 312
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      sorts:
        convolutional: [amp-fp16]
        dense: [amp-fp16]
      most_weights: 788 MB
      least_macs: 1.23846083e+10
      most_macs: 5.75187053e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.153
      factors:
        memory: 0.9962
        issue: 1.007
        contraction: 1.006
        half: 1.006
        matmul: 0.9933
        unaligned: 0.987
        matmul_memory: 1.125
        batched_memory: 1.005
        unaligned_memory: 1.026
        conv: 1.035
        pointwise_conv: 0.9806
        conv_memory: 1.003
        stem_memory: 1.003
        conv_layout: 0.9275
        pointwise_layout: 0.9516
        pointwise_odd_layout: 0.9269
        channel_padding: 1.004
        grouped_conv: 1.035
        grouped_nhwc: 1.078
        grouped_odd: 1.035
        depthwise_memory: 0.984
        attention: 0.9921
        attention_mask: 0.9898
        attention_memory: 0.9963
        unfused_attention: 1.054
        blend_step: 0.9308
        norm_row: 0.9805
        elementwise_memory: 0.9782
        transposed_memory: 0.9952
        batch_norm_memory: 1.022
        norm_memory: 0.9958
        group_norm_memory: 0.9802
        softmax_memory: 1.008
        concat_memory: 1.008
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
        calibrated: 1.154
      factors:
        issue: 1.004
        energy: 1.003
        contraction: 0.9904
        half: 0.9908
        matmul: 0.9929
        unaligned: 0.9965
        matmul_memory: 1.002
        batched_memory: 0.9686
        unaligned_memory: 0.9603
        conv: 0.9859
        pointwise_conv: 1.024
        conv_memory: 1.042
        stem_memory: 1.021
        channel_padding: 0.9845
        grouped_conv: 0.9623
        grouped_nhwc: 0.9623
        grouped_odd: 0.9888
        grouped_slope: 0.9939
        depthwise_memory: 1.015
        attention: 0.9825
        attention_mask: 0.9691
        attention_memory: 1.046
        unfused_attention: 0.9096
        pool_nhwc: 0.9637
        norm_row: 0.9784
        elementwise_memory: 1.005
        transposed_memory: 0.989
        batch_norm_memory: 1.005
        norm_memory: 1.004
        group_norm_memory: 1.005
        softmax_memory: 0.9974
        reduce_memory: 1.008
        pool_memory: 0.9932
        concat_memory: 0.9949
    onnxruntime:
      timed_on:
      - {models: 14}
      rows: 14
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, depthwise-conv, layer-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy]
      sorts:
        convolutional: [fp32]
        dense: [fp32]
      most_weights: 1337 MB
      least_macs: 24188688
      most_macs: 1.23212661e+11
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.183
      factors:
        launch: 0.9614
        conv_launch: 0.9695
        matmul: 0.9609
        tail: 0.9893
        conv: 1.049
