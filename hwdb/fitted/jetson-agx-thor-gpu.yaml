# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  jetson-agx-thor-gpu:
    any:
      factors:
        host: 1.044
        launch: 0.9698
        memory: 1.005
        cache: 0.9876
        tf32: 1.015
        half: 0.9809
        int8: 1.005
        conv_memory: 0.9917
        conv_layout: 1.005
        interpolate: 0.9979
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
        host: 1.479
        conv_call: 1.034
        launch: 1.024
        conv_launch: 1.016
        cache: 1.008
        issue: 1.009
        conv_memory: 1.011
        conv_layout: 1.012
        pointwise_layout: 1.004
        strided: 1.111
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
        host: 0.9938
        conv_call: 1.002
        launch: 0.9118
        conv_launch: 0.891
        cache: 0.9893
        issue: 0.9917
        conv: 1.004
        int8_conv: 1.011
        conv_memory: 0.9705
        pool_nhwc: 0.9785
        fused_index: 0.9841
        interpolate: 0.9612
        concat: 0.9732
