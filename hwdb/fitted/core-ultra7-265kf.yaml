# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  core-ultra7-265kf:
    any:
      factors:
        host: 0.9951
        launch: 0.981
        issue: 1.012
        thread_slope: 0.9959
        contraction: 0.9777
        fp32: 0.9777
        conv: 0.995
        pointwise_conv: 0.9931
        depthwise: 0.9963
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
        host: 0.9565
        conv_call: 0.9796
        launch: 0.9577
        contraction_launch: 0.9221
        issue: 1.003
        thread_slope: 0.9637
        other_thread_slope: 1.007
        contraction: 0.9944
        fp32: 0.9944
        conv: 0.9887
        pointwise_conv: 0.9845
        group_mac: 0.9639
        depthwise: 0.9917
        reorder: 1.067
