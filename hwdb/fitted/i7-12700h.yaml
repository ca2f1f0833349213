# Written by scripts/fit.
version: 1
calibrations:
  i7-12700h:
    any:
      factors:
        host: 0.9602
        launch: 1.01
        streaming: 1.004
        issue: 1.089
        thread_slope: 1.018
        other_thread_slope: 1.009
        contraction: 1.012
        fp32: 1.012
        matmul: 1.026
        batched_matmul: 1.006
        conv: 0.9791
        pointwise_conv: 1.019
        conv_edge: 0.9946
        grouped_conv: 0.9741
        attention: 0.9974
    torch-compile:
      rows: 152
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 24188688
      most_macs: 5.54843505e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.201
      factors:
        host: 0.694
        conv_call: 0.9169
        matmul_call: 1.004
        batch_norm_call: 0.9915
        launch: 1.023
        contraction_launch: 1.031
        issue: 1.021
        thread_slope: 1.173
        other_thread_slope: 1.085
        contraction: 1.003
        fp32: 1.003
        matmul: 1.06
        batched_matmul: 1.013
        matmul_memory: 1.002
        matrix_packing: 1.031
        pointwise_packing: 1.004
        packing_memory: 1.017
        fresh_pages: 1.333
        reused_pages: 1.195
        conv: 0.9535
        pointwise_conv: 1.043
        stem_conv: 1.014
        conv_edge: 0.9879
        conv_memory: 0.9971
        grouped_conv: 0.9428
        grouped_odd: 0.9953
        depthwise: 1.003
        attention: 0.9941
        layer_norm: 1.112
