# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  core-ultra7-265kf:
    any:
      factors:
        host: 0.9964
        launch: 0.9841
        issue: 1.014
        thread_slope: 0.9959
        contraction: 0.9754
        fp32: 0.9754
        conv: 0.9959
        pointwise_conv: 0.9903
        depthwise: 0.9966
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
        calibrated: 1.169
      factors:
        host: 0.9682
        conv_call: 0.9811
        launch: 0.9645
        contraction_launch: 0.9255
        issue: 1.003
        thread_slope: 0.9633
        other_thread_slope: 1.01
        contraction: 0.9938
        fp32: 0.9938
        conv: 0.9909
        pointwise_conv: 0.9782
        group_mac: 0.9685
        conv_memory: 1.023
        depthwise: 0.9925
        reorder: 1.067
