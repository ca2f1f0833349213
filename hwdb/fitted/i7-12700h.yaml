# Written by scripts/fit.
version: 1
calibrations:
  i7-12700h:
    any:
      factors:
        host: 0.9644
        launch: 1.011
        memory: 1.002
        streaming: 1.005
        issue: 1.105
        thread_slope: 1.02
        contraction: 1.012
        fp32: 1.012
        matmul: 1.015
        batched_matmul: 1.007
        conv: 0.9819
        pointwise_conv: 1.017
        grouped_conv: 0.9835
        depthwise: 1.003
        attention: 0.9961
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
        host: 0.7215
        conv_call: 0.9263
        matmul_call: 1.003
        batch_norm_call: 0.992
        launch: 1.024
        contraction_launch: 1.027
        issue: 1.025
        thread_slope: 1.198
        contraction: 1.003
        fp32: 1.003
        matmul: 1.033
        batched_matmul: 1.017
        matmul_memory: 1.003
        matrix_packing: 1.023
        filter_packing: 0.9833
        pointwise_packing: 1.008
        packing_memory: 1.033
        fresh_pages: 1.281
        reused_pages: 1.199
        conv: 0.9597
        pointwise_conv: 1.038
        stem_conv: 1.012
        grouped_conv: 0.9632
        grouped_odd: 0.9889
        depthwise: 1.007
        attention: 0.9913
        layer_norm: 1.116
