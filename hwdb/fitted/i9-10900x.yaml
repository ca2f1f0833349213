# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  i9-10900x:
    any:
      factors:
        host: 0.9754
        launch: 1.005
        issue: 1.077
        thread_slope: 1.011
        contraction: 1.051
        fp32: 1.051
        conv: 1.013
        pointwise_conv: 1.015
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
        calibrated: 1.181
      factors:
        host: 0.7107
        conv_call: 0.9265
        batch_norm_call: 0.9943
        launch: 0.9783
        contraction_launch: 0.9656
        thread_slope: 0.9767
        other_thread_slope: 1.004
        contraction: 0.9978
        fp32: 0.9978
        filter_packing: 0.9377
        packing_memory: 0.9203
        fresh_pages: 0.7629
        reused_pages: 0.9892
        conv: 0.9717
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
        calibrated: 1.183
      factors:
        host: 1.124
        conv_call: 1.018
        launch: 1.034
        contraction_launch: 1.011
        issue: 1.023
        thread_slope: 1.129
        other_thread_slope: 1.051
        contraction: 1.015
        fp32: 1.015
        conv: 1.061
        pointwise_conv: 1.017
        group_mac: 1.072
        conv_memory: 1.013
        depthwise: 1.003
        reorder: 1.157
