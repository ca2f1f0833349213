# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  a100-sxm-40:
    any:
      factors:
        launch: 0.9812
        memory: 0.9696
        cache: 0.979
        issue: 0.8493
        energy: 0.9868
        contraction: 0.9843
        fp32: 1.038
        tf32: 1.017
        half: 0.99
        int8: 0.9525
        matmul: 0.9574
        feed: 0.9928
        tail: 1.007
        batched_memory: 0.9898
        conv: 1.029
        conv_layout: 1.007
        strided: 0.9948
        softmax: 0.9739
    tensorrt:
      timed_on:
      - {models: 24}
      rows: 100
      precisions: [fp16, int8]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, layer-norm, softmax, pool, reduce, gather, concat, elementwise, copy]
      least_macs: 202586112
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.234
      factors:
        launch: 0.9431
        contraction_launch: 0.8756
        conv_launch: 1.18
        memory: 0.9953
        cache: 0.9911
        issue: 0.958
        energy: 0.9821
        contraction: 0.9755
        half: 0.9909
        int8: 0.9879
        matmul: 0.8872
        tile_start: 0.9643
        feed: 0.9801
        tail: 0.9849
        batched_memory: 0.9772
        conv: 1.035
        pointwise_conv: 1.006
        strided: 0.9043
        transposed: 0.9755
        softmax: 0.6535
        interpolate: 1.004
    torch-eager:
      timed_on:
      - {models: 15}
      rows: 35
      precisions: [fp32, tf32, fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, layer-norm, softmax, pool, reduce, concat, batch-norm, elementwise, copy]
      least_macs: 3.60929126e+09
      most_macs: 5.49782938e+11
      least_batch: 1
      most_batch: 16
      spread:
        calibrated: 1.373
      factors:
        contraction: 1.009
        matmul: 1.012
        tail: 0.9965
        conv: 1.022
        conv_layout: 1.016
        strided: 1.018
    torch-compile:
      timed_on:
      - {models: 3}
      rows: 9
      precisions: [fp32]
      kernels: [matmul, conv, pointwise-conv, depthwise-conv, attention, layer-norm, pool, reduce, batch-norm, elementwise]
      least_macs: 4.08918426e+09
      most_macs: 5.49782938e+11
      least_batch: 1
      most_batch: 16
      spread:
        calibrated: 1.173
      factors:
        contraction: 1.012
        fp32: 1.008
        matmul: 1.01
        tail: 1.036
