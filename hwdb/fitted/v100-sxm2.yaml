# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  v100-sxm2:
    any:
      factors:
        launch: 1.029
        memory: 0.9846
        issue: 1.006
        energy: 1.086
        contraction: 1.011
        fp32: 0.9823
        half: 1.143
        int8: 0.8996
        matmul: 1.009
        tail: 0.9653
        tail_slope: 0.9893
        batched_memory: 1.006
        conv: 1.004
        pointwise_conv: 0.9839
        stem_conv: 0.9897
        winograd: 0.9925
        conv_memory: 0.9955
        stem_memory: 0.9963
        grouped_fp32: 1.012
        attention: 1.058
        elementwise_memory: 0.9963
        batch_norm_memory: 0.998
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
        calibrated: 1.252
      factors:
        conv_launch: 1.006
        memory: 0.997
        energy: 0.9576
        lone_energy: 0.9361
        contraction: 0.9914
        fp32: 1.01
        half: 0.982
        tail: 0.9968
        conv: 0.9922
        pointwise_conv: 0.9897
        stem_conv: 0.9779
        winograd: 0.9893
        conv_memory: 0.9911
        stem_memory: 0.9917
        grouped_fp32: 1.027
        elementwise_memory: 0.9899
        batch_norm_memory: 0.9958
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
        launch: 1.032
        contraction_launch: 1.047
        conv_launch: 0.9654
        energy: 1.055
        contraction: 1.012
        half: 1.025
        int8: 0.9865
        matmul: 0.9874
        tail: 0.9828
        tail_slope: 0.987
        batched_memory: 1.024
        conv: 1.027
        attention: 1.07
        softmax: 1.159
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
        launch: 1.029
        contraction_launch: 1.033
        energy: 1.052
        half: 1.014
        int8: 0.9872
        matmul: 0.9761
        tail: 0.9738
        tail_slope: 0.9905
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
        batched_memory: 0.9906
        strided: 0.9889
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
        contraction: 0.9857
        fp32: 0.9857
        matmul: 1.01
        tail: 0.9464
        tail_slope: 0.997
        conv: 0.9911
        pointwise_conv: 0.9775
        winograd: 0.9939
