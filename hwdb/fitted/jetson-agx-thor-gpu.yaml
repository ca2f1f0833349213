# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  jetson-agx-thor-gpu:
    any:
      factors:
        host: 1.045
        launch: 0.9752
        memory: 1.005
        cache: 0.9975
        issue: 0.9973
        tf32: 1.018
        half: 0.9804
        int8: 1.004
        conv_memory: 0.9964
        conv_layout: 1.004
        interpolate: 0.9979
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
        calibrated: 1.235
      factors:
        host: 1.478
        conv_call: 1.033
        launch: 1.02
        conv_launch: 1.015
        cache: 1.006
        issue: 1.008
        conv_memory: 1.009
        conv_layout: 1.009
        pointwise_layout: 1.003
        strided: 1.092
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
        calibrated: 1.242
      factors:
        host: 1.005
        conv_call: 1.003
        launch: 0.9264
        conv_launch: 0.9037
        cache: 0.9932
        issue: 0.9917
        conv: 1.005
        int8_conv: 1.008
        conv_memory: 0.983
        pool_nhwc: 0.9816
        fused_index: 0.9846
        interpolate: 0.9615
        concat: 0.9654
