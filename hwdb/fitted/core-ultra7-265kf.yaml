# Written by `scripts/fit cpu`, from data with this SHA-256:
# 2e185764c93814f33f58f142c1f20832c86000e4fa9b1189d2407f444df847bc
version: 1
calibrations:
  core-ultra7-265kf:
    any:
      factors:
        host: 0.9866
        launch: 0.9568
        issue: 0.9941
        thread_slope: 0.9931
        contraction: 0.9746
        fp32: 0.9746
        pointwise_conv: 0.9868
        depthwise: 0.9948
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
        calibrated: 1.335
      factors:
        host: 0.8859
        conv_call: 0.9672
        launch: 0.9054
        contraction_launch: 0.8767
        thread_slope: 0.9396
        other_thread_slope: 0.9901
        contraction: 0.9936
        fp32: 0.9936
        pointwise_conv: 0.9706
        group_mac: 0.9554
        depthwise: 0.9884
        reorder: 1.048
