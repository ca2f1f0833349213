# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  jetson-agx-thor-gpu:
    any:
      factors:
        host: 1.044
        launch: 0.9896
        memory: 1.004
        cache: 1.004
        issue: 1.025
        contraction: 1.009
        tf32: 1.023
        half: 0.9786
        int8: 1.008
        conv: 1.003
        conv_memory: 0.9952
        conv_layout: 1.007
        pointwise_layout: 1.002
    onnxruntime:
      timed_on:
      - {models: 5}
      rows: 5
      precisions: [fp32]
      kernels: [batched-matmul, conv, pointwise-conv, depthwise-conv, softmax, pool, reduce, gather, concat, elementwise, copy, sequential]
      sorts:
        convolutional: [fp32]
      most_weights: 224 MB
      least_macs: 2.7401536e+09
      most_macs: 9.72089856e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.149
      factors:
        host: 1.417
        conv_call: 1.029
        launch: 1.027
        conv_launch: 1.017
        cache: 1.009
        issue: 1.01
        conv_memory: 1.014
        conv_layout: 1.016
        pointwise_layout: 1.005
        strided: 1.136
    tensorrt:
      timed_on:
      - {models: 5}
      rows: 15
      precisions: [fp32, fp16, int8]
      kernels: [batched-matmul, conv, pointwise-conv, depthwise-conv, attention, softmax, pool, reduce, gather, concat, elementwise, copy, sequential]
      sorts:
        convolutional: [fp32, fp16, int8]
      most_weights: 224 MB
      least_macs: 2.7401536e+09
      most_macs: 9.72089856e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.149
      factors:
        host: 1.044
        conv_call: 1.008
        launch: 0.9512
        conv_launch: 0.9389
        cache: 0.992
        issue: 0.9959
        contraction: 1.003
        conv: 1.009
        int8_conv: 1.015
        conv_memory: 0.9757
        pool_nhwc: 0.99
        fused_index: 0.991
        interpolate: 0.9737
        concat: 0.9862
