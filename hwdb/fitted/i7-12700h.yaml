# Written by scripts/fit.
version: 1
calibrations:
  i7-12700h:
    any:
      factors:
        host: 0.9665
        launch: 1.009
        memory: 1.008
        thread_slope: 1.02
        issue: 1.093
        contraction: 1.022
        fp32: 1.022
        matmul: 1.019
        batched_matmul: 1.008
        matmul_memory: 1.004
        conv: 0.9797
        pointwise_conv: 1.014
        grouped_conv: 0.9881
        depthwise: 1.002
        attention: 0.9967
    torch-compile:
      rows: 152
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 24188688
      most_macs: 5.54843505e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.186
      factors:
        host: 0.7356
        conv_call: 0.928
        matmul_call: 1.005
        batch_norm_call: 0.9921
        launch: 1.021
        contraction_launch: 1.027
        thread_slope: 1.198
        issue: 1.023
        contraction: 1.005
        fp32: 1.005
        matmul: 1.044
        batched_matmul: 1.019
        matmul_memory: 1.008
        conv: 0.9549
        pointwise_conv: 1.032
        stem_conv: 1.014
        conv_memory: 0.9979
        grouped_conv: 0.9733
        grouped_odd: 0.9918
        depthwise: 1.006
        attention: 0.9925
        transposed: 1.006
        layer_norm: 1.122
        filter_packing: 0.9883
        pointwise_packing: 1.004
        matrix_packing: 1.027
        fresh_pages: 1.294
        packing_memory: 1.159
        reused_pages: 1.121
