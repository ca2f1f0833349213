# Written by `scripts/fit cpu`, from data with this SHA-256:
# 2e185764c93814f33f58f142c1f20832c86000e4fa9b1189d2407f444df847bc
version: 1
calibrations:
  xeon-8375c:
    any:
      factors:
        contraction: 1.014
        fp32: 1.014
        matmul: 1.02
        conv: 0.9925
        pointwise_conv: 0.9926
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
        calibrated: 1.218
      factors:
        thread_slope: 1.009
        other_thread_slope: 1.005
        contraction: 1.003
        fp32: 1.003
        matmul: 1.045
        batched_matmul: 1.01
        conv: 0.9833
        pointwise_conv: 0.9834
