# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  v100-sxm2:
    any:
      factors:
        launch: 1.029
        memory: 0.9862
        issue: 1.01
        energy: 1.088
        contraction: 1.011
        fp32: 0.9817
        half: 1.144
        int8: 0.8997
        matmul: 1.008
        tail: 0.9648
        tail_slope: 0.9893
        batched_memory: 1.006
        conv: 1.005
        pointwise_conv: 0.9853
        stem_conv: 0.99
        winograd: 0.9927
        conv_memory: 0.9956
        stem_memory: 0.9965
        grouped_fp32: 1.012
        attention: 1.057
        elementwise_memory: 0.9965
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
        memory: 0.9971
        energy: 0.9577
        lone_energy: 0.9358
        contraction: 0.9916
        fp32: 1.01
        half: 0.9827
        tail: 0.9951
        conv: 0.9936
        pointwise_conv: 0.992
        stem_conv: 0.9784
        winograd: 0.9894
        conv_memory: 0.9914
        stem_memory: 0.9921
        grouped_fp32: 1.027
        elementwise_memory: 0.9903
        batch_norm_memory: 0.9957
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
        contraction_launch: 1.047
        conv_launch: 0.9648
        energy: 1.055
        contraction: 1.011
        half: 1.025
        int8: 0.9866
        matmul: 0.9878
        tail: 0.9828
        tail_slope: 0.987
        batched_memory: 1.023
        conv: 1.027
        attention: 1.069
        softmax: 1.163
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
        energy: 1.053
        half: 1.014
        int8: 0.9871
        matmul: 0.9762
        tail: 0.9737
        tail_slope: 0.9905
        attention: 1.059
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
        calibrated: 1.149
      factors:
        launch: 1.029
        contraction_launch: 1.021
        energy: 1.003
        contraction: 1.013
        half: 1.013
        matmul: 1.048
        tail: 1.023
        batched_memory: 0.9915
        strided: 0.997
        softmax: 0.9881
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
        contraction: 0.986
        fp32: 0.986
        matmul: 1.01
        tail: 0.9466
        tail_slope: 0.997
        conv: 0.9914
        pointwise_conv: 0.9782
        winograd: 0.9941
