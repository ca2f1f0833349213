# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  t4:
    any:
      factors:
        launch: 1.027
        memory: 1.017
        streaming: 1.014
        issue: 1.019
        energy: 0.8981
        lone_energy: 1.008
        contraction: 1.09
        fp32: 0.9889
        half: 0.9707
        int8: 1.135
        matmul: 1.072
        batched_matmul: 1.015
        tail: 1.011
        batched_memory: 1.012
        conv: 0.9738
        pointwise_conv: 0.9943
        stem_conv: 0.9883
        winograd: 0.9955
        conv_memory: 0.9833
        stem_memory: 0.99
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
        calibrated: 1.167
      factors:
        energy: 0.8871
        lone_energy: 1.075
        process_slope: 0.9969
        contraction: 1.016
        fp32: 1.009
        matmul: 1.089
        batched_matmul: 1.042
        tail: 1.018
        conv: 0.9839
        pointwise_conv: 0.9817
        stem_conv: 0.9749
        winograd: 0.9961
        conv_memory: 0.9906
        stem_memory: 0.985
        elementwise_memory: 1.012
        batch_norm_memory: 0.9926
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
        calibrated: 1.083
      factors:
        launch: 1.09
        contraction_launch: 1.103
        energy: 0.8489
        process_slope: 0.9958
        contraction: 1.007
        half: 0.9867
        int8: 1.021
        matmul: 1.028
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
        calibrated: 1.155
      factors:
        launch: 0.9678
        contraction_launch: 0.9952
        conv_launch: 1.013
        memory: 0.997
        energy: 0.9106
        process_slope: 0.9979
        contraction: 0.9789
        fp32: 0.9832
        half: 0.9855
        int8: 1.011
        matmul: 0.9867
        tail: 0.9323
        batched_memory: 0.9569
        conv: 0.9508
        pointwise_conv: 0.9953
        int8_conv: 1.05
        conv_memory: 0.9719
        interpolate: 0.9799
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
        calibrated: 1.155
      factors:
        launch: 1.013
        memory: 1.002
        energy: 1.272
        process_slope: 1.005
        contraction: 1.006
        fp32: 0.9916
        matmul: 0.981
        tail: 1.022
        batched_memory: 1.028
        pointwise_conv: 1.013
        elementwise_memory: 1.004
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
        energy: 1.03
        contraction: 1.014
        fp32: 1.014
        matmul: 1.078
        tail: 1.013
        pointwise_conv: 0.9974
