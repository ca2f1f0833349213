# Written by `scripts/fit cpu`, from data with this SHA-256:
# 2e185764c93814f33f58f142c1f20832c86000e4fa9b1189d2407f444df847bc
version: 1
calibrations:
  epyc-7763:
    any:
      factors:
        contraction: 1.002
        fp32: 1.002
    onnxruntime:
      threads: 2
      timed_on:
      - {cores: 64, threads: 2, models: 1}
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
