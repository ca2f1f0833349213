# Written by scripts/fit.
version: 1
calibrations:
  v100-sxm2:
    any:
      factors:
        host: 1.038
        launch: 1.034
        memory: 0.9943
        contraction: 1.014
        fp32: 0.9945
        half: 1.103
        int8: 0.9236
        energy: 0.994
        matmul: 0.986
        tail: 1.009
        tail_slope: 0.9968
        conv: 0.995
        pointwise_conv: 0.9944
        stem_conv: 0.9914
        winograd: 0.9929
        attention: 1.032
        grouped_fp32: 1.007
    torch-eager:
      rows: 54
      precisions: [fp32, amp-fp16]
      kernels: [matmul, conv, pointwise-conv, grouped-conv, pool, reduce, batch-norm, elementwise]
      least_macs: 4.08918426e+09
      most_macs: 2.04153343e+12
      least_batch: 1
      most_batch: 256
      spread:
        calibrated: 1.156
      factors:
        host: 1.383
        conv_call: 0.9977
        batch_norm_call: 1.032
        launch: 1.017
        contraction: 0.9962
        half: 0.9977
        energy: 0.9712
        tail: 1.019
        conv: 0.9887
        pointwise_conv: 0.9874
        stem_conv: 0.9808
        winograd: 0.9842
        grouped_conv: 1.003
        elementwise_memory: 0.9962
        grouped_fp32: 1.016
        lone_energy: 0.9529
    tensorrt:
      rows: 78
      precisions: [fp16, int8]
      kernels: [matmul, attention, layer-norm, elementwise]
      least_macs: 1.11742157e+10
      most_macs: 7.88562706e+12
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.156
      factors:
        launch: 1.06
        contraction_launch: 1.068
        contraction: 1.007
        half: 1.027
        int8: 0.9803
        energy: 1.024
        matmul: 0.9687
        tail_slope: 0.9918
        attention: 1.075
