# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  core-ultra7-265kf:
    any:
      factors:
        host: 0.9952
        launch: 0.979
        issue: 1.004
        thread_slope: 0.9942
        contraction: 0.974
        fp32: 0.974
        conv: 0.9933
        pointwise_conv: 0.9924
        depthwise: 0.9962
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
        calibrated: 1.168
      factors:
        host: 0.9576
        conv_call: 0.9831
        launch: 0.9533
        contraction_launch: 0.9311
        thread_slope: 0.9494
        contraction: 0.9934
        fp32: 0.9934
        conv: 0.985
        pointwise_conv: 0.983
        group_mac: 0.948
        depthwise: 0.9914
        reorder: 1.066
