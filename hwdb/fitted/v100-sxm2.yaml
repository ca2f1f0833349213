# Written by scripts/fit.
version: 1
calibrations:
  v100-sxm2:
    any:
      factors:
        host: 1.039
        launch: 1.034
        memory: 0.9927
        issue: 0.9948
        energy: 0.9935
        contraction: 1.016
        fp32: 0.9974
        half: 1.104
        int8: 0.9223
        matmul: 0.9875
        tail: 1.008
        tail_slope: 0.9967
        conv: 0.9943
        pointwise_conv: 0.9947
        stem_conv: 0.9909
        winograd: 0.9929
        grouped_fp32: 1.006
        attention: 1.034
    torch-eager:
      rows: 54
      precisions: [fp32, amp-fp16]
      kernels: [matmul, conv, pointwise-conv, grouped-conv, pool, reduce, batch-norm, elementwise]
      least_macs: 4.08918426e+09
      most_macs: 2.04153343e+12
      least_batch: 1
      most_batch: 256
      spread:
        calibrated: 1.129
      factors:
        host: 1.39
        conv_call: 0.9979
        batch_norm_call: 1.035
        launch: 1.015
        energy: 0.9709
        lone_energy: 0.953
        contraction: 0.9958
        half: 0.9966
        tail: 1.019
        conv: 0.9872
        pointwise_conv: 0.9882
        stem_conv: 0.9796
        winograd: 0.984
        conv_memory: 0.998
        grouped_conv: 1.003
        grouped_fp32: 1.015
        elementwise_memory: 0.9952
        batch_norm_memory: 0.998
    tensorrt:
      rows: 78
      precisions: [fp16, int8]
      kernels: [matmul, attention, layer-norm, elementwise]
      least_macs: 1.11742157e+10
      most_macs: 7.88562706e+12
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.105
      factors:
        launch: 1.063
        contraction_launch: 1.072
        energy: 1.023
        contraction: 1.008
        half: 1.029
        int8: 0.98
        matmul: 0.9721
        tail_slope: 0.9918
        attention: 1.078
