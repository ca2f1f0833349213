# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  v100-sxm2:
    any:
      factors:
        launch: 1.048
        memory: 0.9899
        issue: 1.015
        energy: 1.031
        contraction: 1.022
        fp32: 0.971
        half: 1.143
        int8: 0.9207
        tail: 0.9905
        tail_slope: 0.9935
        batched_memory: 1.008
        conv: 1.005
        pointwise_conv: 0.9907
        stem_conv: 0.9905
        winograd: 0.9924
        conv_memory: 0.9953
        grouped_conv: 1.002
        grouped_fp32: 1.012
        attention: 1.034
        elementwise_memory: 0.9974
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
        calibrated: 1.25
      factors:
        energy: 0.9784
        lone_energy: 0.9559
        contraction: 0.9936
        fp32: 1.006
        half: 0.9882
        tail: 0.9854
        conv: 0.9948
        pointwise_conv: 1.002
        stem_conv: 0.9792
        winograd: 0.9884
        conv_memory: 0.9909
        grouped_conv: 1.005
        grouped_fp32: 1.027
        elementwise_memory: 0.9932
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
        calibrated: 1.108
      factors:
        launch: 1.038
        contraction_launch: 1.045
        energy: 1.055
        contraction: 1.002
        half: 1.023
        int8: 0.9796
        matmul: 0.9607
        tail: 0.9769
        tail_slope: 0.9892
        attention: 1.079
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
        calibrated: 1.172
      factors:
        launch: 1.063
        contraction_launch: 1.073
        conv_launch: 0.9871
        energy: 0.9824
        contraction: 1.007
        half: 1.008
        matmul: 0.9688
        tail: 1.051
        batched_memory: 1.033
        conv: 1.025
        softmax: 1.208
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
        calibrated: 1.153
      factors:
        launch: 1.023
        contraction_launch: 1.017
        issue: 0.9968
        energy: 1.004
        contraction: 1.016
        half: 1.015
        matmul: 1.06
        tail: 1.026
        batched_memory: 0.9867
        strided: 0.9746
        softmax: 0.9798
    torch-compile:
      timed_on:
      - {models: 3}
      rows: 9
      precisions: [fp32]
      kernels: [matmul, conv, pointwise-conv, depthwise-conv, attention, layer-norm, pool, reduce, batch-norm, elementwise]
      sorts:
        convolutional: [fp32]
        dense: [fp32]
      most_weights: 792 MB
      least_macs: 4.08918426e+09
      most_macs: 5.49782938e+11
      least_batch: 1
      most_batch: 16
      spread:
        calibrated: 1.153
      factors:
        contraction: 0.987
        fp32: 0.987
        matmul: 1.016
        tail: 0.9426
        tail_slope: 0.9959
        conv: 0.9918
        pointwise_conv: 0.9808
        winograd: 0.9945
