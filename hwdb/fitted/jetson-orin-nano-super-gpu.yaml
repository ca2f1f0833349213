# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  jetson-orin-nano-super-gpu:
    any:
      factors:
        launch: 1.036
        memory: 1.016
        cache: 1.041
        issue: 1.036
        energy: 1.008
        contraction: 1.022
        tf32: 1.032
        half: 0.9884
        conv: 1.006
        pointwise_conv: 1.003
        conv_memory: 1.023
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
        calibrated: 1.155
      factors:
        launch: 1.017
        energy: 0.9822
        contraction: 0.9963
        tf32: 0.9965
        conv: 0.9874
        pointwise_conv: 0.9917
        conv_memory: 1.009
        conv_layout: 1.004
        strided: 1.028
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
        calibrated: 1.155
      factors:
        launch: 1.066
        conv_launch: 1.084
        issue: 1.006
        energy: 1.027
        contraction: 1.009
        tf32: 1.011
        half: 0.9971
        conv: 1.026
        pointwise_conv: 1.015
        int8_conv: 1.003
        conv_memory: 1.044
        pool_nhwc: 1.019
        fused_index: 1.01
        interpolate: 1.017
