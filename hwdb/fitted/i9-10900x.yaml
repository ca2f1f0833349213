# Written by `scripts/fit cpu`, from data with this SHA-256:
# 2e185764c93814f33f58f142c1f20832c86000e4fa9b1189d2407f444df847bc
version: 1
calibrations:
  i9-10900x:
    any:
      factors:
        host: 0.9578
        launch: 0.9733
        issue: 1.016
        thread_slope: 1.004
        other_thread_slope: 1.002
        contraction: 1.038
        fp32: 1.038
        conv: 1.014
        pointwise_conv: 1.009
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
        calibrated: 1.219
      factors:
        host: 0.6801
        conv_call: 0.9215
        batch_norm_call: 0.9896
        launch: 0.9419
        contraction_launch: 0.9186
        thread_slope: 0.9459
        contraction: 0.9945
        fp32: 0.9945
        filter_packing: 0.9087
        packing_memory: 0.9112
        fresh_pages: 0.7544
        reused_pages: 0.9736
        conv: 0.9568
        pointwise_conv: 1.014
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
        calibrated: 1.223
      factors:
        host: 0.9977
        conv_call: 0.9957
        contraction_launch: 0.9833
        issue: 1.012
        thread_slope: 1.095
        other_thread_slope: 1.022
        contraction: 1.015
        fp32: 1.015
        conv: 1.079
        pointwise_conv: 1.005
        group_mac: 1.062
        conv_output: 0.9975
        conv_memory: 1.012
        reorder: 1.061
