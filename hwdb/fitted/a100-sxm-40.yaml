# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  a100-sxm-40:
    any:
      factors:
        memory: 0.9888
        cache: 0.9941
        issue: 0.9942
        energy: 1.062
        contraction: 1.028
        fp32: 1.02
        tf32: 1.014
        half: 1.032
        int8: 0.9691
        matmul: 0.9625
        feed: 0.9957
        tail: 1.009
        conv_layout: 1.005
        attention: 1.034
        attention_memory: 0.9865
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
        launch: 0.9899
        contraction_launch: 0.9517
        conv_launch: 1.039
        issue: 0.9975
        energy: 1.037
        contraction: 0.997
        half: 1.003
        int8: 0.9951
        matmul: 0.964
        tile_start: 0.9891
        feed: 0.9943
        tail: 0.9975
        conv: 0.9918
        attention: 1.038
        attention_memory: 0.9854
        interpolate: 0.9971
        norm_memory: 0.9972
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
        launch: 0.9942
        contraction_launch: 0.9887
        issue: 0.998
        energy: 1.018
        contraction: 0.9946
        int8: 0.9971
        matmul: 0.9378
        tile_start: 0.988
        feed: 0.9928
        tail_slope: 1.002
        attention: 1.039
        attention_memory: 0.9841
        norm_memory: 0.9972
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
        matmul: 1.006
        tail: 0.9945
        conv: 1.004
        conv_layout: 1.011
        strided: 1.03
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
        calibrated: 1.149
      factors:
        contraction: 1.01
        fp32: 1.006
        matmul: 1.009
        tail: 1.026
