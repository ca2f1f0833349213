# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  t4:
    any:
      factors:
        launch: 1.029
        memory: 1.018
        streaming: 1.014
        issue: 1.016
        energy: 0.9035
        lone_energy: 1.008
        contraction: 1.088
        fp32: 0.991
        half: 0.967
        int8: 1.135
        matmul: 1.073
        batched_matmul: 1.017
        tail: 1.011
        batched_memory: 1.013
        conv: 0.9738
        pointwise_conv: 0.9958
        stem_conv: 0.9881
        winograd: 0.9957
        conv_memory: 0.9805
        stem_memory: 0.9935
        elementwise_memory: 1.005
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
        calibrated: 1.16
      factors:
        energy: 0.8882
        lone_energy: 1.071
        process_slope: 0.997
        contraction: 1.016
        fp32: 1.009
        matmul: 1.088
        batched_matmul: 1.041
        tail: 1.018
        conv: 0.9838
        pointwise_conv: 0.984
        stem_conv: 0.9741
        winograd: 0.9963
        conv_memory: 0.9861
        stem_memory: 0.9921
        elementwise_memory: 1.011
        batch_norm_memory: 0.9924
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
        launch: 1.094
        contraction_launch: 1.108
        energy: 0.8421
        process_slope: 0.9955
        contraction: 1.008
        half: 0.9871
        int8: 1.021
        matmul: 1.032
    tensorrt:
      timed_on:
      - {models: 24}
      rows: 37
      precisions: [fp32, fp16, int8]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, softmax, pool, reduce, gather, concat, elementwise, copy, sequential]
      sorts:
        convolutional: [fp32, fp16, int8]
        dense: [fp16]
      most_weights: 711 MB
      least_macs: 171197184
      most_macs: 1.97140682e+12
      least_batch: 1
      most_batch: 16
      spread:
        calibrated: 1.153
      factors:
        launch: 0.9681
        contraction_launch: 0.994
        conv_launch: 1.016
        memory: 0.997
        energy: 0.9059
        process_slope: 0.9978
        contraction: 0.9792
        fp32: 0.9831
        half: 0.9859
        int8: 1.011
        matmul: 0.9869
        tail: 0.9328
        batched_memory: 0.9558
        conv: 0.9505
        pointwise_conv: 0.9955
        int8_conv: 1.05
        conv_memory: 0.9699
        interpolate: 0.9802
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
        calibrated: 1.153
      factors:
        launch: 1.013
        memory: 1.002
        energy: 1.276
        process_slope: 1.005
        contraction: 1.004
        fp32: 0.9915
        matmul: 0.9751
        tail: 1.022
        batched_memory: 1.028
        pointwise_conv: 1.013
        elementwise_memory: 1.004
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
        energy: 1.045
        contraction: 1.014
        fp32: 1.014
        matmul: 1.083
        tail: 1.015
