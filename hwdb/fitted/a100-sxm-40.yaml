# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  a100-sxm-40:
    any:
      factors:
        memory: 0.9895
        cache: 0.9928
        issue: 0.992
        energy: 1.063
        contraction: 1.029
        fp32: 1.021
        tf32: 1.014
        half: 1.031
        int8: 0.9697
        matmul: 0.962
        feed: 0.9957
        tail: 1.009
        conv_layout: 1.005
        attention: 1.036
        attention_memory: 0.986
    tensorrt:
      timed_on:
      - {models: 24}
      rows: 100
      precisions: [fp16, int8]
      kernels: [matmul, conv, pointwise-conv, attention, layer-norm, softmax, pool, reduce, gather, concat, elementwise, copy]
      sorts:
        convolutional: [fp16]
        dense: [fp16, int8]
      most_weights: 671 MB
      least_macs: 202586112
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.135
      factors:
        launch: 0.9903
        contraction_launch: 0.9522
        conv_launch: 1.039
        issue: 0.9973
        energy: 1.038
        contraction: 0.9968
        half: 1.003
        int8: 0.995
        matmul: 0.9638
        tile_start: 0.989
        feed: 0.9942
        tail: 0.9964
        conv: 0.9898
        attention: 1.04
        attention_memory: 0.9848
        interpolate: 0.9973
        norm_memory: 0.9974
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
        calibrated: 1.136
      factors:
        launch: 0.9943
        contraction_launch: 0.9888
        issue: 0.9977
        energy: 1.018
        contraction: 0.9947
        int8: 0.9973
        matmul: 0.9371
        tile_start: 0.9881
        feed: 0.9929
        attention: 1.041
        attention_memory: 0.9836
        norm_memory: 0.9974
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
        calibrated: 1.292
      factors:
        contraction: 1.006
        matmul: 1.007
        tail: 0.9952
        conv: 1.004
        conv_layout: 1.011
        strided: 1.028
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
        calibrated: 1.146
      factors:
        contraction: 1.009
        fp32: 1.006
        matmul: 1.008
        tail: 1.026
