# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  t4:
    any:
      factors:
        launch: 1.008
        memory: 1.016
        streaming: 1.021
        issue: 0.9666
        energy: 0.8714
        lone_energy: 1.01
        contraction: 1.085
        fp32: 0.9951
        half: 0.9457
        int8: 1.153
        matmul: 1.078
        batched_matmul: 1.017
        tail: 1.013
        batched_memory: 1.005
        conv: 0.9764
        pointwise_conv: 0.9929
        stem_conv: 0.9882
        winograd: 0.9956
        conv_memory: 0.9843
        stem_memory: 0.9894
        elementwise_memory: 1.004
    torch-eager:
      timed_on:
      - {models: 11}
      rows: 75
      precisions: [fp32, amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, layer-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy]
      sorts:
        convolutional: [fp32, amp-fp16]
        dense: [fp32, amp-fp16]
      most_weights: 3098 MB
      least_macs: 171197184
      most_macs: 7.0982828e+12
      least_batch: 1
      most_batch: 256
      spread:
        calibrated: 1.165
      factors:
        energy: 0.888
        lone_energy: 1.089
        process_slope: 0.9969
        contraction: 1.014
        fp32: 1.009
        matmul: 1.088
        batched_matmul: 1.047
        tail: 1.013
        conv: 0.9825
        pointwise_conv: 0.9769
        stem_conv: 0.9747
        winograd: 0.9964
        conv_memory: 0.9897
        stem_memory: 0.984
        strided: 1.009
        batch_norm_nhwc: 0.9724
        elementwise_memory: 1.014
        batch_norm_memory: 0.9899
    tensorrt:
      timed_on:
      - {models: 28}
      rows: 117
      precisions: [fp32, fp16, int8]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, softmax, pool, reduce, gather, concat, elementwise, copy, sequential]
      sorts:
        convolutional: [fp32, fp16, int8]
        dense: [fp16, int8]
      most_weights: 711 MB
      least_macs: 171197184
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.08
      factors:
        launch: 0.9846
        contraction_launch: 1.066
        conv_launch: 0.9741
        energy: 0.9312
        contraction: 0.9941
        fp32: 0.9831
        half: 0.9851
        int8: 1.027
        matmul: 1.044
        tail: 0.9703
        batched_memory: 0.9728
        conv: 0.9591
        int8_conv: 1.052
        conv_memory: 0.975
        strided: 0.9325
        softmax: 0.9167
        interpolate: 0.974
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
        calibrated: 1.082
      factors:
        launch: 1.055
        contraction_launch: 1.061
        energy: 0.9281
        int8: 1.009
        matmul: 1.016
    onnxruntime:
      timed_on:
      - {models: 7}
      rows: 19
      precisions: [fp32, fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, attention, layer-norm, softmax, pool, reduce, gather, elementwise, copy]
      sorts:
        convolutional: [fp32]
        dense: [fp32, fp16]
      most_weights: 1422 MB
      least_macs: 171197184
      most_macs: 1.97140682e+12
      least_batch: 1
      most_batch: 16
      spread:
        calibrated: 1.149
      factors:
        launch: 0.9936
        energy: 1.111
        process_slope: 1.003
        fp32: 0.9945
        matmul: 0.9564
        tail: 1.014
        batched_memory: 0.9973
        pointwise_conv: 1.012
        strided: 1.133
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
        energy: 1.022
        contraction: 1.012
        fp32: 1.012
        matmul: 1.075
        tail: 1.009
        pointwise_conv: 0.9955
