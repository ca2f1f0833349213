# Written by `scripts/fit cpu`, from data with this SHA-256:
# 2e185764c93814f33f58f142c1f20832c86000e4fa9b1189d2407f444df847bc
version: 1
calibrations:
  i9-10900x:
    any:
      factors:
        host: 0.9713
        launch: 0.9783
        issue: 1.037
        other_thread_slope: 1.004
        contraction: 1.004
        fp32: 1.004
    torch-eager:
      threads: 10
      timed_on:
      - {cores: 10, threads: 10, models: 12}
      rows: 12
      precisions: [fp32]
      kernels: [matmul, conv, pointwise-conv, depthwise-conv, pool, reduce, concat, batch-norm, elementwise]
      sorts:
        convolutional: [fp32]
      most_weights: 533 MB
      least_macs: 24188688
      most_macs: 1.13084662e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.215
      factors:
        host: 0.7714
        conv_call: 0.9472
        batch_norm_call: 0.9916
        launch: 0.9524
        contraction_launch: 0.9329
        thread_slope: 0.9493
        contraction: 0.9938
        fp32: 0.9938
        filter_packing: 0.9237
        packing_memory: 0.9155
        fresh_pages: 0.7189
        reused_pages: 0.9737
        conv: 0.9502
        pointwise_conv: 1.017
    onnxruntime:
      threads: 10
      timed_on:
      - {cores: 10, threads: 10, models: 12}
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
        calibrated: 1.235
      factors:
        host: 0.9972
        conv_call: 0.9944
        contraction_launch: 0.9699
        issue: 1.015
        thread_slope: 1.066
        other_thread_slope: 1.036
        contraction: 1.007
        fp32: 1.007
        conv: 1.055
        pointwise_conv: 0.9858
        group_mac: 1.056
        conv_memory: 1.018
        reorder: 1.114
