# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-3090:
    any:
      factors:
        launch: 0.9913
        memory: 0.9324
        cache: 0.9867
        issue: 0.9624
        energy: 1.06
        contraction: 0.9428
        tf32: 0.9136
        half: 1.031
        int8: 1.003
        matmul: 0.9923
        feed: 1.002
        tail: 1.017
        unaligned: 0.9905
        matmul_memory: 1.023
        unaligned_memory: 0.9974
        conv: 0.9634
        pointwise_conv: 0.9817
        stem_conv: 1.006
        conv_memory: 0.9885
        conv_layout: 1.008
        pointwise_odd_layout: 1.017
        channel_padding: 0.9854
        grouped_conv: 0.9843
        grouped_nhwc: 0.997
        grouped_odd: 0.9913
        depthwise_nhwc: 0.982
        depthwise_memory: 1.033
        attention: 1.017
        attention_mask: 0.9886
        strided: 0.9772
        norm_row: 1.003
        elementwise_memory: 0.99
        transposed_memory: 0.9934
        batch_norm_memory: 1.003
    torch-eager:
      timed_on:
      - {models: 156}
      rows: 315
      precisions: [tf32, amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 171197184
      most_macs: 5.68159749e+13
      least_batch: 1
      most_batch: 1024
      spread:
        calibrated: 1.179
      factors:
        launch: 1.018
        memory: 0.9865
        issue: 0.9929
        contraction: 0.9692
        tf32: 1.018
        half: 0.9542
        matmul: 0.9448
        tile_start: 0.989
        feed: 0.9967
        unaligned: 0.9893
        matmul_memory: 1.049
        unaligned_memory: 0.9942
        conv: 0.9711
        pointwise_conv: 0.9476
        stem_conv: 1.006
        conv_memory: 0.9549
        conv_layout: 1.019
        pointwise_layout: 0.9973
        pointwise_odd_layout: 1.04
        channel_padding: 0.9937
        grouped_conv: 0.9477
        grouped_nhwc: 0.9754
        grouped_odd: 0.9806
        grouped_slope: 0.9955
        depthwise: 1.024
        depthwise_output: 0.9975
        depthwise_memory: 0.9976
        attention: 0.9888
        attention_mask: 0.9202
        unfused_attention: 0.556
        strided: 0.877
        transposed: 0.9703
        pool: 0.9932
        pool_nhwc: 1.027
        blend_step: 0.7394
        norm_row: 1.049
        elementwise_memory: 0.9605
        transposed_memory: 0.9815
        batch_norm_memory: 1.007
        norm_memory: 0.995
        group_norm_memory: 0.9862
        copy_memory: 0.9936
    tensorrt:
      timed_on:
      - {models: 16}
      rows: 165
      precisions: [fp32, fp16, int8]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, layer-norm, softmax, pool, reduce, gather, elementwise, copy]
      least_macs: 171197184
      most_macs: 2.51810021e+12
      least_batch: 1
      most_batch: 32
      spread:
        calibrated: 1.151
      factors:
        launch: 1.007
        contraction_launch: 1.06
        conv_launch: 0.9317
        memory: 1.006
        issue: 1.017
        energy: 1.065
        contraction: 1.03
        tf32: 0.9508
        half: 1.081
        matmul: 1.101
        feed: 1.01
        tail: 1.073
        tail_slope: 1.005
        unaligned: 0.9893
        batched_memory: 1.004
        conv: 0.9468
        pointwise_conv: 1.012
        stem_conv: 1.008
        int8_conv: 0.984
        conv_memory: 1.02
        channel_padding: 0.9735
        grouped_conv: 1.018
        grouped_nhwc: 1.018
        grouped_slope: 1.003
        depthwise_nhwc: 0.9696
        depthwise_nhwc_output: 0.9712
        depthwise_memory: 1.079
        strided: 0.9819
        softmax: 1.251
        reduce_across: 1.174
        pool_nhwc: 1.01
        elementwise_memory: 1.013
    onnxruntime:
      timed_on:
      - {models: 4}
      rows: 20
      precisions: [fp32, fp16]
      kernels: [matmul, batched-matmul, attention, layer-norm, softmax, reduce, gather, elementwise, copy]
      least_macs: 171197184
      most_macs: 1.97140682e+12
      least_batch: 1
      most_batch: 32
      spread:
        calibrated: 1.254
      factors:
        launch: 0.9567
        contraction_launch: 0.9695
        contraction: 0.9872
        tf32: 1.01
        half: 0.9774
        matmul: 0.9446
        tail: 0.948
        attention: 1.05
        attention_mask: 1.059
        strided: 0.803
