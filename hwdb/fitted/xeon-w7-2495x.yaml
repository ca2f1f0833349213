# Written by `scripts/fit cpu`, from data with this SHA-256:
# 2e185764c93814f33f58f142c1f20832c86000e4fa9b1189d2407f444df847bc
version: 1
calibrations:
  xeon-w7-2495x:
    any:
      factors:
        thread_slope: 1.003
        contraction: 1.018
        fp32: 1.018
        conv: 1.005
        pointwise_conv: 1.006
    onnxruntime:
      threads: 24
      timed_on:
      - {cores: 24, threads: 24, models: 1}
      rows: 1
      precisions: [fp32]
      kernels: [matmul, conv, pointwise-conv, pool, reduce, copy]
      sorts:
        convolutional: [fp32]
      most_weights: 103 MB
      least_macs: 4.08918426e+09
      most_macs: 4.08918426e+09
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.217
      factors:
        thread_slope: 1.031
        contraction: 1.005
        fp32: 1.005
        conv: 1.012
        pointwise_conv: 1.013
