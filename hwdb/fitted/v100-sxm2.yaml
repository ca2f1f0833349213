# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  v100-sxm2:
    any:
      factors:
        launch: 1.036
        memory: 1.008
        issue: 1.033
        energy: 1.017
        contraction: 1.024
        fp32: 0.9525
        half: 1.066
        int8: 1.007
        matmul: 1.023
        tail: 0.9896
        tail_slope: 0.9943
        batched_memory: 1.002
        conv: 1.009
        stem_conv: 0.991
        winograd: 0.9925
        grouped_conv: 1.004
        grouped_fp32: 1.009
    torch-eager:
      timed_on:
      - {models: 5}
      rows: 63
      precisions: [fp32, amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, layer-norm, softmax, pool, reduce, concat, batch-norm, elementwise, copy]
      least_macs: 4.08918426e+09
      most_macs: 2.04153343e+12
      least_batch: 1
      most_batch: 256
      spread:
        calibrated: 1.368
      factors:
        launch: 1.006
        energy: 0.985
        lone_energy: 0.958
        contraction: 0.9956
        half: 0.9976
        matmul: 0.9913
        tail: 0.9961
        conv: 0.9965
        pointwise_conv: 1.008
        stem_conv: 0.9783
        winograd: 0.9872
        grouped_conv: 1.009
        grouped_fp32: 1.021
        elementwise_memory: 0.9972
    tensorrt:
      timed_on:
      - {models: 15}
      rows: 95
      precisions: [fp16, int8]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, depthwise-conv, layer-norm, softmax, pool, reduce, gather, elementwise, copy]
      least_macs: 385814752
      most_macs: 7.88562706e+12
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.147
      factors:
        launch: 1.066
        contraction_launch: 1.04
        conv_launch: 1.063
        issue: 1.013
        energy: 1.018
        matmul: 0.9756
        tail: 1.002
        tail_slope: 0.9899
        batched_memory: 1.007
        conv: 1.03
        strided: 0.9846
        transposed: 0.9948
        softmax: 1.208
    onnxruntime:
      timed_on:
      - {models: 3}
      rows: 9
      precisions: [fp16]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      least_macs: 1.86878362e+09
      most_macs: 1.97140257e+12
      least_batch: 1
      most_batch: 16
      spread:
        calibrated: 1.188
      factors:
        launch: 1.021
        contraction_launch: 1.016
        energy: 1.005
        contraction: 1.019
        half: 1.018
        matmul: 1.082
        tail: 1.024
        strided: 1.034
        softmax: 0.9698
    torch-compile:
      timed_on:
      - {models: 3}
      rows: 9
      precisions: [fp32]
      kernels: [matmul, conv, pointwise-conv, depthwise-conv, attention, layer-norm, pool, reduce, batch-norm, elementwise]
      least_macs: 4.08918426e+09
      most_macs: 5.49782938e+11
      least_batch: 1
      most_batch: 16
      spread:
        calibrated: 1.166
      factors:
        contraction: 0.9898
        fp32: 0.9898
        matmul: 1.006
        tail: 0.9556
        tail_slope: 0.9962
        conv: 0.9933
        pointwise_conv: 0.9857
        winograd: 0.996
