# Written by scripts/fit.
version: 1
calibrations:
  v100-sxm2:
    any:
      factors:
        host: 1.038
        launch: 1.034
        memory: 0.9943
        energy: 0.9938
        contraction: 1.014
        fp32: 0.9944
        half: 1.103
        int8: 0.9239
        matmul: 0.986
        tail: 1.009
        tail_slope: 0.9968
        conv: 0.9949
        pointwise_conv: 0.9944
        stem_conv: 0.9913
        winograd: 0.9929
        grouped_fp32: 1.007
        attention: 1.033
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
        host: 1.383
        conv_call: 0.9977
        batch_norm_call: 1.032
        launch: 1.017
        energy: 0.971
        lone_energy: 0.9529
        contraction: 0.9961
        half: 0.9977
        tail: 1.02
        conv: 0.9885
        pointwise_conv: 0.9874
        stem_conv: 0.9806
        winograd: 0.984
        grouped_conv: 1.003
        grouped_fp32: 1.016
        elementwise_memory: 0.9962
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
        launch: 1.06
        contraction_launch: 1.068
        energy: 1.023
        contraction: 1.007
        half: 1.027
        int8: 0.9804
        matmul: 0.9688
        tail_slope: 0.9919
        attention: 1.075
