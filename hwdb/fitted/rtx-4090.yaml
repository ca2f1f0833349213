# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-4090:
    any:
      factors:
        launch: 0.9731
        memory: 0.9723
        issue: 1.122
        contraction: 0.927
        half: 0.9284
        matmul: 0.9651
        tail: 0.992
        unaligned: 0.9908
        matmul_memory: 1.048
        batched_memory: 1.003
        unaligned_memory: 1.003
        conv: 1.02
        pointwise_conv: 0.9944
        conv_memory: 1.014
        stem_memory: 1.005
        conv_layout: 0.9713
        pointwise_layout: 0.9786
        pointwise_odd_layout: 0.9682
        channel_padding: 0.9949
        grouped_nhwc: 1.015
        grouped_odd: 1.013
        attention: 0.9854
        attention_mask: 0.982
        elementwise_memory: 0.9929
        transposed_memory: 0.9953
        batch_norm_memory: 1.008
        group_norm_memory: 0.9947
        reduce_memory: 1.003
        copy_memory: 1.003
    torch-eager:
      timed_on:
      - {models: 168}
      rows: 312
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 1.23846083e+10
      most_macs: 5.75187053e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.159
      factors:
        launch: 0.9976
        memory: 0.9941
        issue: 1.024
        contraction: 0.9963
        half: 0.9962
        matmul: 0.9728
        unaligned: 0.9847
        matmul_memory: 1.109
        batched_memory: 1.006
        unaligned_memory: 1.04
        conv: 1.013
        pointwise_conv: 0.9822
        conv_memory: 0.9865
        stem_memory: 1.003
        conv_layout: 0.9313
        pointwise_layout: 0.9529
        pointwise_odd_layout: 0.9299
        grouped_conv: 1.035
        grouped_nhwc: 1.073
        grouped_odd: 1.04
        depthwise_memory: 0.9764
        attention: 0.9777
        attention_mask: 0.9886
        unfused_attention: 1.066
        blend_step: 0.9319
        norm_row: 0.9715
        elementwise_memory: 0.9799
        transposed_memory: 0.9945
        batch_norm_memory: 1.018
        norm_memory: 0.9919
        group_norm_memory: 0.9806
        softmax_memory: 1.004
        concat_memory: 1.005
        copy_memory: 1.006
    torch-compile:
      timed_on:
      - {models: 158}
      rows: 161
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 2.47692165e+10
      most_macs: 5.75187053e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.158
      factors:
        issue: 1.007
        contraction: 0.985
        half: 0.9854
        matmul: 0.9864
        unaligned: 0.9946
        matmul_memory: 1.003
        unaligned_memory: 0.967
        conv: 0.9779
        conv_memory: 1.045
        stem_memory: 1.008
        channel_padding: 0.9872
        grouped_conv: 0.9643
        grouped_nhwc: 0.9643
        grouped_odd: 0.9889
        grouped_slope: 0.9956
        depthwise_memory: 1.024
        attention: 0.9896
        attention_mask: 0.971
        attention_memory: 1.008
        unfused_attention: 0.9079
        pool_nhwc: 0.9548
        gather: 0.973
        norm_row: 0.9694
        batch_norm_memory: 1.003
        norm_memory: 1.005
        group_norm_memory: 1.005
        reduce_memory: 1.009
        pool_memory: 0.9935
        concat_memory: 0.9958
    onnxruntime:
      timed_on:
      - {models: 14}
      rows: 14
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, depthwise-conv, layer-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy]
      least_macs: 24188688
      most_macs: 1.23212661e+11
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.268
      factors:
        launch: 0.935
        conv_launch: 0.9419
        matmul: 0.9621
        tail: 0.9822
        conv: 1.055
