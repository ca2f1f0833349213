# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  a100-sxm-40:
    any:
      factors:
        launch: 1.016
        cache: 0.9963
        issue: 1.003
        energy: 1.018
        contraction: 1.021
        fp32: 1.014
        tf32: 1.019
        half: 1.02
        int8: 0.9741
        matmul: 0.9666
        feed: 0.9965
        tail: 1.006
        conv: 1.008
        conv_layout: 1.007
        attention: 1.025
    tensorrt-plugins:
      timed_on:
      - {models: 4}
      rows: 80
      precisions: [fp16, int8]
      kernels: [matmul, attention, layer-norm, elementwise]
      sorts:
        dense: [fp16, int8]
      most_weights: 671 MB
      least_macs: 1.11742157e+10
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.138
      factors:
        launch: 1.019
        contraction_launch: 1.015
        issue: 0.9976
        energy: 1.012
        contraction: 0.9938
        half: 1.002
        int8: 0.9935
        matmul: 0.9212
        tile_start: 0.9835
        feed: 0.9896
        attention: 1.056
        attention_memory: 0.9722
        norm_memory: 0.9962
    tensorrt:
      timed_on:
      - {models: 20}
      rows: 20
      precisions: [fp16]
      kernels: [matmul, conv, pointwise-conv, softmax, pool, reduce, gather, concat, elementwise, copy]
      sorts:
        convolutional: [fp16]
      most_weights: 144 MB
      least_macs: 202586112
      most_macs: 1.64178458e+11
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.155
      factors:
        conv_launch: 0.9963
        contraction: 0.9969
        half: 0.9971
        tail: 0.9926
        conv: 0.992
        interpolate: 0.9964
    torch-eager:
      timed_on:
      - {models: 15}
      rows: 35
      precisions: [fp32, tf32, fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, layer-norm, softmax, pool, reduce, concat, batch-norm, elementwise, copy]
      sorts:
        convolutional: [fp32, tf32, fp16]
        dense: [fp32]
      most_weights: 792 MB
      least_macs: 3.60929126e+09
      most_macs: 5.49782938e+11
      least_batch: 1
      most_batch: 16
      spread:
        calibrated: 1.301
      factors:
        contraction: 1.006
        matmul: 1.002
        tail: 0.9929
        conv: 1.018
        conv_layout: 1.015
        strided: 1.035
    torch-compile:
      timed_on:
      - {models: 3}
      rows: 9
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, depthwise-conv, layer-norm, softmax, pool, reduce, batch-norm, elementwise, copy]
      sorts:
        convolutional: [fp32]
        dense: [fp32]
      most_weights: 792 MB
      least_macs: 4.08918426e+09
      most_macs: 5.49782938e+11
      least_batch: 1
      most_batch: 16
      spread:
        calibrated: 1.155
      factors:
        contraction: 1.009
        fp32: 1.005
        matmul: 1.003
        tail: 1.027
