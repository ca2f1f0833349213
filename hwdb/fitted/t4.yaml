# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  t4:
    any:
      factors:
        launch: 1.038
        memory: 1.026
        streaming: 1.019
        issue: 1.1
        energy: 0.9497
        lone_energy: 1.005
        contraction: 1.07
        fp32: 1.007
        int8: 1.061
        matmul: 1.061
        batched_matmul: 1.017
        batched_memory: 1.007
        conv: 0.9766
        pointwise_conv: 0.9932
        stem_conv: 0.988
        winograd: 0.995
        conv_memory: 0.9806
        stem_memory: 0.9947
        elementwise_memory: 1.005
    torch-eager:
      timed_on:
      - {models: 11}
      rows: 75
      precisions: [fp32, amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, layer-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy]
      least_macs: 171197184
      most_macs: 7.0982828e+12
      least_batch: 1
      most_batch: 256
      spread:
        calibrated: 1.255
      factors:
        energy: 0.9115
        lone_energy: 1.048
        process_slope: 0.9972
        contraction: 1.017
        fp32: 1.009
        matmul: 1.099
        batched_matmul: 1.061
        tail: 1.013
        conv: 0.9795
        pointwise_conv: 0.9722
        stem_conv: 0.974
        winograd: 0.9946
        conv_memory: 0.9904
        stem_memory: 0.9961
        elementwise_memory: 1.007
        batch_norm_memory: 0.9927
    tensorrt:
      timed_on:
      - {models: 28}
      rows: 117
      precisions: [fp32, fp16, int8]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, softmax, pool, reduce, gather, concat, elementwise, copy, sequential]
      least_macs: 171197184
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.18
      factors:
        launch: 1.081
        contraction_launch: 1.201
        conv_launch: 0.9268
        energy: 0.7831
        process_slope: 0.9944
        contraction: 0.9785
        fp32: 0.986
        half: 0.9786
        int8: 1.015
        matmul: 0.9738
        tail: 0.9489
        batched_memory: 1.003
        conv: 0.9596
        int8_conv: 1.036
        conv_memory: 0.966
        interpolate: 0.9687
    onnxruntime:
      timed_on:
      - {models: 7}
      rows: 19
      precisions: [fp32, fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, attention, layer-norm, softmax, pool, reduce, gather, elementwise, copy]
      least_macs: 171197184
      most_macs: 1.97140682e+12
      least_batch: 1
      most_batch: 16
      spread:
        calibrated: 1.23
      factors:
        launch: 1.012
        energy: 1.28
        process_slope: 1.006
        contraction: 1.006
        fp32: 0.9918
        matmul: 0.987
        tail: 1.022
        batched_memory: 1.007
        pointwise_conv: 1.014
        elementwise_memory: 1.005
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
        calibrated: 1.206
      factors:
        energy: 1.04
        contraction: 1.016
        fp32: 1.016
        matmul: 1.081
        tail: 1.019
