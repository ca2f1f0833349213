# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  i9-10900x:
    any:
      factors:
        host: 0.968
        issue: 1.043
        thread_slope: 1.007
        other_thread_slope: 1.004
        contraction: 1.038
        fp32: 1.038
        conv: 1.009
        pointwise_conv: 1.012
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
        calibrated: 1.195
      factors:
        host: 0.7192
        conv_call: 0.9296
        batch_norm_call: 0.9941
        launch: 0.98
        contraction_launch: 0.9694
        thread_slope: 0.9577
        other_thread_slope: 1.003
        contraction: 0.9956
        fp32: 0.9956
        filter_packing: 0.9122
        packing_memory: 0.9042
        fresh_pages: 0.7466
        reused_pages: 0.9839
        conv: 0.9589
        pointwise_conv: 1.018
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
        calibrated: 1.181
      factors:
        host: 1.037
        conv_call: 1.004
        launch: 1.017
        contraction_launch: 1.006
        issue: 1.016
        thread_slope: 1.108
        other_thread_slope: 1.032
        contraction: 1.014
        fp32: 1.014
        conv: 1.064
        pointwise_conv: 1.01
        group_mac: 1.073
        conv_output: 1.009
        conv_memory: 1.011
        depthwise: 1.002
        reorder: 1.088
