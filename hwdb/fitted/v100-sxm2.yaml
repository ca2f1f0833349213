# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  v100-sxm2:
    any:
      factors:
        launch: 1.028
        memory: 0.9845
        issue: 1.005
        energy: 1.087
        contraction: 1.011
        fp32: 0.9823
        half: 1.144
        int8: 0.8999
        matmul: 1.009
        tail: 0.9654
        tail_slope: 0.9892
        batched_memory: 1.006
        conv: 1.004
        pointwise_conv: 0.984
        stem_conv: 0.9897
        winograd: 0.9926
        conv_memory: 0.9954
        stem_memory: 0.9964
        grouped_fp32: 1.012
        attention: 1.058
        elementwise_memory: 0.9963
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
        calibrated: 1.256
      factors:
        conv_launch: 1.006
        memory: 0.9969
        energy: 0.9573
        lone_energy: 0.9379
        contraction: 0.991
        fp32: 1.01
        half: 0.9816
        tail: 0.9963
        conv: 0.9919
        pointwise_conv: 0.9898
        stem_conv: 0.9778
        winograd: 0.9896
        conv_memory: 0.9908
        stem_memory: 0.9918
        grouped_fp32: 1.027
        elementwise_memory: 0.9897
        batch_norm_memory: 0.9959
    tensorrt:
      timed_on:
      - {models: 15}
      rows: 95
      precisions: [fp16, int8]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, depthwise-conv, attention, layer-norm, softmax, pool, reduce, gather, elementwise, copy]
      sorts:
        convolutional: [fp16]
        dense: [fp16, int8]
      most_weights: 671 MB
      least_macs: 385814752
      most_macs: 7.88562706e+12
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.104
      factors:
        launch: 1.031
        contraction_launch: 1.045
        conv_launch: 0.9669
        energy: 1.056
        contraction: 1.012
        half: 1.026
        int8: 0.9865
        matmul: 0.9883
        tail: 0.9828
        tail_slope: 0.9869
        batched_memory: 1.024
        conv: 1.028
        attention: 1.07
        softmax: 1.16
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
        calibrated: 1.101
      factors:
        launch: 1.028
        contraction_launch: 1.031
        energy: 1.053
        half: 1.015
        int8: 0.9873
        matmul: 0.9776
        tail: 0.9732
        tail_slope: 0.9904
        attention: 1.061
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
        calibrated: 1.146
      factors:
        launch: 1.028
        contraction_launch: 1.02
        energy: 1.003
        contraction: 1.013
        half: 1.013
        matmul: 1.048
        tail: 1.023
        batched_memory: 0.9907
        strided: 0.9902
        softmax: 0.9869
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
        contraction: 0.9856
        fp32: 0.9857
        matmul: 1.009
        tail: 0.9474
        tail_slope: 0.997
        conv: 0.9909
        pointwise_conv: 0.9771
        winograd: 0.9938
