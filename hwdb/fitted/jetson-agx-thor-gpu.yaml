# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  jetson-agx-thor-gpu:
    any:
      factors:
        host: 1.045
        launch: 0.9881
        memory: 1.004
        cache: 1.002
        issue: 1.021
        contraction: 1.008
        tf32: 1.023
        half: 0.9785
        int8: 1.008
        conv: 1.003
        conv_memory: 0.9943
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
        calibrated: 1.146
      factors:
        host: 1.415
        conv_call: 1.029
        launch: 1.026
        conv_launch: 1.017
        cache: 1.009
        issue: 1.01
        conv_memory: 1.014
        conv_layout: 1.015
        pointwise_layout: 1.005
        strided: 1.133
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
        calibrated: 1.146
      factors:
        host: 1.051
        conv_call: 1.009
        launch: 0.9487
        conv_launch: 0.936
        cache: 0.9917
        issue: 0.9949
        contraction: 1.003
        conv: 1.009
        int8_conv: 1.015
        conv_memory: 0.9739
        pool_nhwc: 0.9887
        fused_index: 0.9894
        interpolate: 0.9725
        concat: 0.979
