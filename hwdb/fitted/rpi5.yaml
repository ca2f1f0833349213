# Written by `scripts/fit cpu`, from data with this SHA-256:
# 2e185764c93814f33f58f142c1f20832c86000e4fa9b1189d2407f444df847bc
version: 1
calibrations:
  rpi5:
    any:
      factors:
        host: 0.9859
        streaming: 1.003
        issue: 1.023
        group_mac: 1.002
    onnxruntime:
      threads: 4
      timed_on:
      - {cores: 4, threads: 4, models: 17}
      rows: 19
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, depthwise-conv, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      sorts:
        convolutional: [fp32]
      most_weights: 533 MB
      least_macs: 24188688
      most_macs: 9.72089856e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.198
      factors:
        thread_slope: 0.9922
        contraction: 0.9947
        fp32: 0.9947
        matmul: 0.9698
        matrix_packing: 0.9977
        unfolded_conv: 0.9789
        group_call: 0.9612
        group_mac: 1.004
    torch-eager:
      threads: 4
      timed_on:
      - {cores: 4, threads: 4, models: 12}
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
        calibrated: 1.187
      factors:
        host: 0.8801
        conv_call: 0.9718
        issue: 1.005
        thread_slope: 1.02
        contraction: 1.005
        fp32: 1.005
        matmul: 1.031
        packing_memory: 1.022
        fresh_pages: 1.214
        unfolded_conv: 1.022
        group_call: 1.034
        group_mac: 1.035
