# Written by scripts/fit.
version: 1
calibrations:
  i7-12700h:
    any:
      factors:
        host: 0.9614
        launch: 1.009
        streaming: 1.004
        issue: 1.09
        thread_slope: 1.018
        other_thread_slope: 1.009
        contraction: 1.011
        fp32: 1.011
        matmul: 1.024
        batched_matmul: 1.006
        conv: 0.9774
        pointwise_conv: 1.017
        conv_edge: 0.9952
        grouped_conv: 0.9806
        attention: 0.9964
    torch-compile:
      rows: 152
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 24188688
      most_macs: 5.54843505e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.197
      factors:
        host: 0.7018
        conv_call: 0.9188
        matmul_call: 1.005
        batch_norm_call: 0.9915
        launch: 1.021
        contraction_launch: 1.028
        issue: 1.022
        thread_slope: 1.171
        other_thread_slope: 1.089
        contraction: 1.003
        fp32: 1.003
        matmul: 1.055
        batched_matmul: 1.014
        matmul_memory: 1.003
        matrix_packing: 1.032
        filter_packing: 1.007
        pointwise_packing: 1.004
        packing_memory: 1.017
        fresh_pages: 1.315
        reused_pages: 1.217
        conv: 0.9498
        pointwise_conv: 1.038
        stem_conv: 1.013
        conv_edge: 0.9891
        conv_memory: 0.9969
        grouped_conv: 0.9569
        grouped_odd: 0.9948
        depthwise: 1.002
        attention: 0.992
        layer_norm: 1.112
