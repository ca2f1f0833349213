# Written by `scripts/fit cpu`, from data with this SHA-256:
# 2e185764c93814f33f58f142c1f20832c86000e4fa9b1189d2407f444df847bc
version: 1
calibrations:
  rpi5:
    any:
      factors:
        host: 1.007
        issue: 1.093
        thread_slope: 1.004
        contraction: 1.012
        fp32: 1.012
        matmul: 1.008
        group_call: 1.002
        group_mac: 1.011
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
        calibrated: 1.202
      factors:
        host: 1.018
        issue: 1.015
        thread_slope: 1.01
        contraction: 0.9972
        fp32: 0.9972
        matmul: 0.9835
        matrix_packing: 1.015
        unfolded_conv: 0.9743
        unfold: 1.023
        group_call: 0.9841
        group_mac: 1.138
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
        calibrated: 1.188
      factors:
        host: 1.047
        conv_call: 1.01
        issue: 1.008
        thread_slope: 1.022
        contraction: 1.006
        fp32: 1.006
        matmul: 1.034
        packing_memory: 1.025
        fresh_pages: 1.115
        unfolded_conv: 1.054
        group_call: 1.05
        group_mac: 1.044
