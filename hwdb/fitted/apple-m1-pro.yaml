# Written by `scripts/fit cpu`, from data with this SHA-256:
# 2e185764c93814f33f58f142c1f20832c86000e4fa9b1189d2407f444df847bc
version: 1
calibrations:
  apple-m1-pro:
    any:
      factors:
        contraction: 1.013
        fp32: 1.013
        matmul: 1.011
    onnxruntime:
      threads: 8
      timed_on:
      - {cores: 8, threads: 8, models: 2}
      rows: 2
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, layer-norm, softmax, pool, reduce, gather, elementwise, copy]
      sorts:
        convolutional: [fp32]
        dense: [fp32]
      most_weights: 1337 MB
      least_macs: 4.08918426e+09
      most_macs: 1.23212661e+11
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.217
      factors:
        thread_slope: 1.016
        contraction: 1.003
        fp32: 1.003
        matmul: 1.025
        unfolded_conv: 1.094
