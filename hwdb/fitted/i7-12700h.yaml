# Written by scripts/fit.
version: 1
calibrations:
  i7-12700h:
    any:
      factors:
        host: 0.9651
        launch: 1.007
        streaming: 1.005
        issue: 1.099
        thread_slope: 1.02
        other_thread_slope: 1.012
        contraction: 1.023
        fp32: 1.023
        matmul: 1.022
        batched_matmul: 1.005
        conv: 0.9837
        pointwise_conv: 1.018
        conv_edge: 0.9954
        grouped_conv: 0.9783
        depthwise: 1.003
    torch-compile:
      rows: 152
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 24188688
      most_macs: 5.54843505e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.194
      factors:
        host: 0.7265
        conv_call: 0.928
        matmul_call: 1.004
        batch_norm_call: 0.9902
        request: 1.002
        launch: 1.016
        contraction_launch: 1.019
        issue: 1.024
        thread_slope: 1.192
        other_thread_slope: 1.11
        contraction: 1.006
        fp32: 1.006
        matmul: 1.051
        batched_matmul: 1.012
        matmul_memory: 1.002
        matrix_packing: 1.025
        filter_packing: 1.003
        pointwise_packing: 1.005
        packing_memory: 1.041
        fresh_pages: 1.329
        reused_pages: 1.102
        conv: 0.9636
        pointwise_conv: 1.041
        stem_conv: 1.014
        conv_edge: 0.9896
        grouped_conv: 0.9519
        grouped_odd: 0.9823
        depthwise: 1.008
        attention: 0.9958
        layer_norm: 1.115
