# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  jetson-agx-orin-gpu:
    any:
      factors:
        host: 1.003
        launch: 1.004
        memory: 1.014
        cache: 1.02
        issue: 1.022
        energy: 0.9723
        contraction: 0.9842
        tf32: 1.006
        half: 0.977
        int8: 1.003
        conv: 0.9941
        pointwise_conv: 0.9909
        conv_memory: 1.002
        conv_layout: 1.01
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
        calibrated: 1.261
      factors:
        host: 1.029
        launch: 0.963
        conv_launch: 0.9458
        contraction: 1.002
        conv: 1.017
        pointwise_conv: 0.9873
        conv_layout: 1.024
        pointwise_layout: 0.9956
        strided: 0.9855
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
        calibrated: 1.156
      factors:
        launch: 1.048
        conv_launch: 1.055
        issue: 1.003
        energy: 0.9716
        contraction: 0.9939
        half: 0.9942
        tail: 1.006
        conv: 0.9705
        pointwise_conv: 0.9922
        int8_conv: 1.009
        conv_memory: 1.006
        interpolate: 0.982
        concat: 0.9849
