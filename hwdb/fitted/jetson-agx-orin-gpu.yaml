# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  jetson-agx-orin-gpu:
    any:
      factors:
        host: 1.003
        launch: 1.037
        memory: 1.019
        cache: 1.04
        issue: 1.042
        energy: 0.9808
        contraction: 1.012
        tf32: 1.045
        half: 0.9695
        pointwise_conv: 0.9978
        conv_memory: 1.006
        conv_layout: 1.011
        pointwise_layout: 0.998
    onnxruntime:
      timed_on:
      - {models: 20}
      rows: 20
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, depthwise-conv, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      sorts:
        convolutional: [fp32]
        dense: [fp32]
      most_weights: 224 MB
      least_macs: 216589760
      most_macs: 9.72089856e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.259
      factors:
        host: 1.026
        launch: 1.028
        conv_launch: 0.9934
        contraction: 1.004
        tf32: 1.003
        conv: 1.014
        pointwise_conv: 0.992
        conv_layout: 1.026
        pointwise_layout: 0.9955
        strided: 1.019
        elementwise_memory: 1.003
    tensorrt:
      timed_on:
      - {models: 11}
      rows: 21
      precisions: [fp32, fp16, int8]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, softmax, pool, reduce, gather, concat, elementwise, copy, sequential]
      sorts:
        convolutional: [fp32, fp16, int8]
      most_weights: 224 MB
      least_macs: 519214592
      most_macs: 9.72089856e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.161
      factors:
        launch: 1.056
        conv_launch: 1.064
        issue: 1.003
        energy: 0.9817
        tf32: 1.007
        half: 0.9923
        tail: 1.008
        conv: 0.9876
        pointwise_conv: 1.003
        int8_conv: 1.002
        conv_memory: 1.014
        interpolate: 0.9818
        concat: 0.9817
