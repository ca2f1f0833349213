# Written by `scripts/fit cpu`, from data with this SHA-256:
# 2e185764c93814f33f58f142c1f20832c86000e4fa9b1189d2407f444df847bc
version: 1
calibrations:
  core-ultra7-265kf:
    any:
      factors:
        host: 0.9962
        launch: 0.9692
        issue: 1.018
        thread_slope: 0.9962
        contraction: 0.9875
        fp32: 0.9875
        conv: 1.007
        pointwise_conv: 0.9874
        depthwise: 0.997
    onnxruntime:
      threads: 20
      timed_on:
      - {cores: 20, threads: 20, models: 12}
      rows: 12
      precisions: [fp32]
      kernels: [matmul, conv, pointwise-conv, depthwise-conv, pool, reduce, concat, batch-norm, elementwise, copy]
      sorts:
        convolutional: [fp32]
      most_weights: 533 MB
      least_macs: 24188688
      most_macs: 1.13084662e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.329
      factors:
        host: 0.9661
        conv_call: 0.9874
        launch: 0.932
        contraction_launch: 0.8936
        issue: 1.005
        thread_slope: 0.9666
        contraction: 0.9969
        fp32: 0.9969
        conv: 1.016
        pointwise_conv: 0.9719
        depthwise: 0.9932
        reorder: 1.062
