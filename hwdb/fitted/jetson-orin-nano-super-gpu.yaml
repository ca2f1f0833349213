# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  jetson-orin-nano-super-gpu:
    any:
      factors:
        launch: 1.028
        memory: 1.008
        cache: 1.028
        issue: 1.015
        energy: 0.9797
        contraction: 0.9935
        tf32: 0.9968
        conv: 0.9953
        pointwise_conv: 0.9968
        conv_memory: 1.013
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
        launch: 1.025
        energy: 0.9795
        contraction: 0.9941
        tf32: 0.9945
        conv: 0.98
        pointwise_conv: 0.9866
        conv_memory: 1.009
        conv_layout: 1.003
        strided: 1.017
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
        launch: 1.039
        conv_launch: 1.048
        contraction: 1.004
        tf32: 1.005
        conv: 1.01
        pointwise_conv: 1.006
        conv_memory: 1.02
        pool_nhwc: 1.005
        fused_index: 1.003
        concat: 0.9933
