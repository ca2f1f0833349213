# Written by scripts/fit.
version: 1
calibrations:
  i7-12700h:
    any:
      factors:
        host: 0.965
        launch: 1.006
        memory: 1.01
        thread_slope: 1.021
        issue: 1.073
        contraction: 1.034
        fp32: 1.034
        matmul: 1.02
        batched_matmul: 1.009
        matmul_memory: 1.006
        conv: 0.9839
        pointwise_conv: 1.009
        grouped_conv: 0.997
        attention: 0.9968
    torch-compile:
      rows: 152
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 24188688
      most_macs: 5.54843505e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.198
      factors:
        host: 0.7258
        conv_call: 0.9258
        matmul_call: 1.005
        batch_norm_call: 0.9927
        launch: 1.014
        contraction_launch: 1.019
        thread_slope: 1.204
        issue: 1.018
        contraction: 1.008
        fp32: 1.008
        matmul: 1.045
        batched_matmul: 1.019
        matmul_memory: 1.014
        conv: 0.9642
        pointwise_conv: 1.021
        stem_conv: 1.014
        conv_memory: 0.9976
        grouped_conv: 0.9933
        grouped_odd: 0.994
        attention: 0.9929
        transposed: 1.003
        layer_norm: 1.122
        filter_packing: 0.9972
        pointwise_packing: 1.007
        matrix_packing: 1.029
        fresh_pages: 1.282
        packing_memory: 1.161
        reused_pages: 1.098
