# Written by scripts/fit.
version: 1
calibrations:
  i7-12700h:
    any:
      factors:
        host: 0.9661
        launch: 1.01
        streaming: 1.005
        issue: 1.1
        thread_slope: 1.02
        contraction: 1.017
        fp32: 1.017
        matmul: 1.017
        batched_matmul: 1.008
        conv: 0.9799
        pointwise_conv: 1.015
        grouped_conv: 0.9862
        depthwise: 1.003
        attention: 0.9963
    torch-compile:
      rows: 152
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 24188688
      most_macs: 5.54843505e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.204
      factors:
        host: 0.7334
        conv_call: 0.9289
        matmul_call: 1.005
        batch_norm_call: 0.992
        launch: 1.024
        contraction_launch: 1.03
        issue: 1.024
        thread_slope: 1.199
        contraction: 1.004
        fp32: 1.004
        matmul: 1.038
        batched_matmul: 1.019
        matmul_memory: 1.002
        matrix_packing: 1.022
        filter_packing: 0.9943
        pointwise_packing: 1.006
        packing_memory: 1.028
        fresh_pages: 1.326
        reused_pages: 1.118
        conv: 0.9553
        pointwise_conv: 1.035
        stem_conv: 1.014
        grouped_conv: 0.9693
        grouped_odd: 0.992
        depthwise: 1.006
        attention: 0.9917
        layer_norm: 1.118
