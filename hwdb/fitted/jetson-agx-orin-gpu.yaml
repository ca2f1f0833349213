# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  jetson-agx-orin-gpu:
    any:
      factors:
        host: 1.003
        launch: 1.035
        memory: 1.015
        cache: 1.032
        issue: 1.052
        energy: 0.9851
        contraction: 1.016
        tf32: 1.048
        half: 0.9677
        int8: 1.003
        pointwise_conv: 0.9976
        conv_memory: 1.005
        conv_layout: 1.01
        pointwise_layout: 0.9976
    onnxruntime:
      timed_on:
      - {models: 20}
      rows: 20
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, depthwise-conv, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 216589760
      most_macs: 9.72089856e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.279
      factors:
        host: 1.027
        launch: 1.032
        conv_launch: 0.9932
        contraction: 1.003
        tf32: 1.003
        conv: 1.011
        pointwise_conv: 0.9892
        conv_layout: 1.023
        pointwise_layout: 0.9946
        strided: 1.019
        elementwise_memory: 1.002
    tensorrt:
      timed_on:
      - {models: 11}
      rows: 21
      precisions: [fp32, fp16, int8]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, softmax, pool, reduce, gather, concat, elementwise, copy, sequential]
      least_macs: 519214592
      most_macs: 9.72089856e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.182
      factors:
        launch: 1.048
        conv_launch: 1.057
        issue: 1.003
        energy: 0.9866
        tf32: 1.008
        half: 0.9918
        tail: 1.01
        conv: 0.9894
        pointwise_conv: 1.006
        int8_conv: 1.007
        conv_memory: 1.014
        interpolate: 0.9805
        concat: 0.9788
