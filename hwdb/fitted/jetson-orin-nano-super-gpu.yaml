# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  jetson-orin-nano-super-gpu:
    any:
      factors:
        launch: 1.033
        memory: 1.014
        cache: 1.035
        issue: 1.032
        energy: 1.01
        contraction: 1.029
        tf32: 1.039
        half: 0.9885
        conv: 1.008
        pointwise_conv: 1.004
        conv_memory: 1.021
    onnxruntime:
      timed_on:
      - {models: 5}
      rows: 5
      precisions: [fp32]
      kernels: [batched-matmul, conv, pointwise-conv, depthwise-conv, softmax, pool, reduce, gather, concat, elementwise, copy, sequential]
      least_macs: 2.7401536e+09
      most_macs: 9.72089856e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.195
      factors:
        launch: 1.016
        energy: 0.9931
        contraction: 0.9952
        tf32: 0.9955
        conv: 0.9837
        pointwise_conv: 0.9895
        conv_memory: 1.008
        conv_layout: 1.002
        strided: 1.015
    tensorrt:
      timed_on:
      - {models: 5}
      rows: 15
      precisions: [fp32, fp16, int8]
      kernels: [batched-matmul, conv, pointwise-conv, depthwise-conv, attention, softmax, pool, reduce, gather, concat, elementwise, copy, sequential]
      least_macs: 2.7401536e+09
      most_macs: 9.72089856e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.179
      factors:
        launch: 1.06
        conv_launch: 1.08
        issue: 1.006
        energy: 1.017
        contraction: 1.012
        tf32: 1.014
        half: 0.9971
        conv: 1.035
        pointwise_conv: 1.02
        int8_conv: 1.004
        conv_memory: 1.041
        pool_nhwc: 1.016
        fused_index: 1.01
        interpolate: 1.017
