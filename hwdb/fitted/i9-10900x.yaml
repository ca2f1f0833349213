# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  i9-10900x:
    any:
      factors:
        host: 0.9751
        launch: 0.9962
        issue: 1.064
        thread_slope: 1.01
        contraction: 1.053
        fp32: 1.053
        conv: 1.015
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
        calibrated: 1.182
      factors:
        host: 0.6998
        conv_call: 0.9232
        batch_norm_call: 0.994
        launch: 0.9672
        contraction_launch: 0.9507
        thread_slope: 0.9739
        other_thread_slope: 1.003
        contraction: 0.9975
        fp32: 0.9975
        filter_packing: 0.937
        packing_memory: 0.9315
        fresh_pages: 0.767
        reused_pages: 0.9884
        conv: 0.9711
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
        calibrated: 1.181
      factors:
        host: 1.139
        conv_call: 1.022
        launch: 1.025
        contraction_launch: 1.009
        issue: 1.02
        thread_slope: 1.127
        other_thread_slope: 1.044
        contraction: 1.015
        fp32: 1.015
        conv: 1.064
        pointwise_conv: 1.016
        group_mac: 1.076
        conv_memory: 1.007
        depthwise: 1.004
        reorder: 1.115
