# Written by scripts/fit.
version: 1
calibrations:
  v100-sxm2:
    any:
      factors:
        host: 1.038
        launch: 1.023
        memory: 0.9925
        contraction: 1.012
        fp32: 0.9764
        half: 1.108
        int8: 0.9344
        energy: 0.9954
        matmul: 0.9789
        tail: 1.019
        conv: 0.9915
        pointwise_conv: 0.993
        stem_conv: 0.9914
        winograd: 0.9927
        attention: 1.033
        grouped_fp32: 1.006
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
        host: 1.381
        conv_call: 0.9978
        batch_norm_call: 1.034
        contraction: 0.9925
        fp32: 0.9941
        tail: 1.011
        conv: 0.981
        pointwise_conv: 0.9844
        stem_conv: 0.9808
        winograd: 0.9836
        elementwise_memory: 0.9965
        grouped_fp32: 1.012
    tensorrt:
      rows: 78
      precisions: [fp16, int8]
      kernels: [matmul, attention, layer-norm, elementwise]
      least_macs: 1.11742157e+10
      most_macs: 7.88562706e+12
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.1
      factors:
        launch: 1.039
        contraction_launch: 1.042
        contraction: 1.01
        half: 1.027
        int8: 0.9832
        matmul: 0.9531
        tail: 1.033
        tail_slope: 1.002
        attention: 1.076
