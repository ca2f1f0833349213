# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  v100-sxm2:
    any:
      factors:
        launch: 1.046
        memory: 0.989
        issue: 1.011
        energy: 1.033
        contraction: 1.021
        fp32: 0.9686
        half: 1.144
        int8: 0.9213
        matmul: 1.004
        tail: 0.9887
        tail_slope: 0.9936
        batched_memory: 1.008
        conv: 1.005
        pointwise_conv: 0.9898
        stem_conv: 0.9906
        winograd: 0.9925
        conv_memory: 0.9959
        stem_memory: 0.9977
        grouped_fp32: 1.012
        attention: 1.034
        elementwise_memory: 0.9973
    torch-eager:
      timed_on:
      - {models: 5}
      rows: 63
      precisions: [fp32, amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, layer-norm, softmax, pool, reduce, concat, batch-norm, elementwise, copy]
      sorts:
        convolutional: [fp32, amp-fp16]
        dense: [fp32]
      most_weights: 792 MB
      least_macs: 4.08918426e+09
      most_macs: 2.04153343e+12
      least_batch: 1
      most_batch: 256
      spread:
        calibrated: 1.267
      factors:
        memory: 0.998
        energy: 0.9778
        lone_energy: 0.955
        contraction: 0.9943
        fp32: 1.007
        half: 0.9876
        tail: 0.987
        conv: 0.9961
        pointwise_conv: 1.003
        stem_conv: 0.9798
        winograd: 0.989
        conv_memory: 0.9921
        stem_memory: 0.9948
        grouped_conv: 1.004
        grouped_fp32: 1.026
        elementwise_memory: 0.993
        batch_norm_memory: 0.998
    tensorrt-plugins:
      timed_on:
      - {models: 4}
      rows: 78
      precisions: [fp16, int8]
      kernels: [matmul, attention, layer-norm, elementwise]
      sorts:
        dense: [fp16, int8]
      most_weights: 671 MB
      least_macs: 1.11742157e+10
      most_macs: 7.88562706e+12
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.107
      factors:
        launch: 1.038
        contraction_launch: 1.045
        energy: 1.056
        contraction: 1.003
        half: 1.024
        int8: 0.9797
        matmul: 0.9647
        tail: 0.9785
        tail_slope: 0.9892
        attention: 1.077
    tensorrt:
      timed_on:
      - {models: 11}
      rows: 17
      precisions: [fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, depthwise-conv, layer-norm, softmax, pool, reduce, gather, elementwise, copy]
      sorts:
        convolutional: [fp16]
        dense: [fp16]
      most_weights: 669 MB
      least_macs: 385814752
      most_macs: 1.97140257e+12
      least_batch: 1
      most_batch: 16
      spread:
        calibrated: 1.175
      factors:
        launch: 1.065
        contraction_launch: 1.074
        conv_launch: 0.9883
        energy: 0.9816
        contraction: 1.008
        half: 1.008
        matmul: 0.9697
        tail: 1.052
        batched_memory: 1.033
        conv: 1.025
        softmax: 1.201
    onnxruntime:
      timed_on:
      - {models: 3}
      rows: 9
      precisions: [fp16]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      sorts:
        dense: [fp16]
      most_weights: 669 MB
      least_macs: 1.86878362e+09
      most_macs: 1.97140257e+12
      least_batch: 1
      most_batch: 16
      spread:
        calibrated: 1.155
      factors:
        launch: 1.022
        contraction_launch: 1.016
        issue: 0.9965
        energy: 1.004
        contraction: 1.015
        half: 1.015
        matmul: 1.059
        tail: 1.026
        batched_memory: 0.9867
        strided: 0.97
        softmax: 0.9805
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
        contraction: 0.985
        fp32: 0.985
        matmul: 1.016
        tail: 0.935
        tail_slope: 0.9962
        conv: 0.9912
        pointwise_conv: 0.9778
        winograd: 0.9941
