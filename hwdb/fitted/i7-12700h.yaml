# Written by `scripts/fit cpu`, from data with this SHA-256:
# 2e185764c93814f33f58f142c1f20832c86000e4fa9b1189d2407f444df847bc
version: 1
calibrations:
  i7-12700h:
    any:
      factors:
        host: 0.9647
        launch: 1.003
        streaming: 1.005
        issue: 1.072
        thread_slope: 1.015
        other_thread_slope: 1.009
        contraction: 1.002
        fp32: 1.002
        matmul: 1.016
        batched_matmul: 1.004
        conv: 0.983
        pointwise_conv: 1.017
        stem_conv: 1.004
        conv_edge: 0.9947
        grouped_conv: 0.9789
        grouped_odd: 0.9918
        depthwise: 1.002
        attention: 0.997
    torch-compile:
      threads: 14
      timed_on:
      - {cores: 14, threads: 14, models: 150}
      rows: 152
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      sorts:
        convolutional: [fp32]
        dense: [fp32]
      most_weights: 788 MB
      least_macs: 24188688
      most_macs: 5.54843505e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.205
      factors:
        host: 0.7237
        conv_call: 0.9285
        matmul_call: 1.003
        batch_norm_call: 0.9908
        launch: 1.007
        contraction_launch: 1.011
        issue: 1.018
        thread_slope: 1.143
        other_thread_slope: 1.08
        matmul: 1.037
        batched_matmul: 1.008
        matrix_packing: 1.038
        filter_packing: 0.985
        pointwise_packing: 1.024
        packing_memory: 1.076
        fresh_pages: 1.34
        reused_pages: 1.091
        conv: 0.9622
        pointwise_conv: 1.039
        stem_conv: 1.009
        conv_edge: 0.9881
        grouped_conv: 0.9532
        grouped_odd: 0.9816
        depthwise: 1.005
        attention: 0.9932
        arithmetic: 1.035
        layer_norm: 1.064
