# Written by `scripts/fit cpu`, from data with this SHA-256:
# 2e185764c93814f33f58f142c1f20832c86000e4fa9b1189d2407f444df847bc
version: 1
calibrations:
  xeon-8375c:
    any:
      factors:
        memory: 1.004
        contraction: 1.02
        fp32: 1.02
        matmul: 1.029
        conv: 0.9898
        pointwise_conv: 0.9901
    onnxruntime:
      threads: 32
      timed_on:
      - {cores: 32, threads: 4, models: 2}
      - {cores: 32, threads: 32, models: 1}
      rows: 5
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, layer-norm, softmax, pool, reduce, gather, elementwise, copy]
      sorts:
        convolutional: [fp32]
        dense: [fp32]
      most_weights: 438 MB
      least_macs: 2.61707792e+11
      most_macs: 2.26133803e+12
      least_batch: 64
      most_batch: 64
      spread:
        calibrated: 1.217
      factors:
        thread_slope: 0.997
        contraction: 1.005
        fp32: 1.005
        matmul: 1.066
        batched_matmul: 1.01
        conv: 0.9773
        pointwise_conv: 0.9778
        elementwise_memory: 1.003
