# Written by `scripts/fit cpu`, from data with this SHA-256:
# 2e185764c93814f33f58f142c1f20832c86000e4fa9b1189d2407f444df847bc
version: 1
calibrations:
  i7-12700h:
    any:
      factors:
        host: 0.9633
        launch: 0.9907
        streaming: 1.005
        issue: 1.018
        thread_slope: 1.007
        other_thread_slope: 1.008
        contraction: 0.9762
        fp32: 0.9762
        matmul: 1.011
        batched_matmul: 1.003
        conv: 0.9772
        pointwise_conv: 1.017
        stem_conv: 1.003
        conv_edge: 0.9931
        grouped_conv: 0.9785
        grouped_odd: 0.9916
        depthwise: 1.002
        attention: 0.9935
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
        calibrated: 1.206
      factors:
        host: 0.714
        conv_call: 0.9296
        batch_norm_call: 0.9929
        launch: 0.9791
        contraction_launch: 0.9705
        issue: 1.004
        thread_slope: 1.067
        other_thread_slope: 1.074
        contraction: 0.994
        fp32: 0.994
        matmul: 1.024
        batched_matmul: 1.007
        matrix_packing: 1.008
        filter_packing: 0.953
        pointwise_packing: 1.015
        packing_memory: 1.06
        fresh_pages: 1.534
        reused_pages: 1.107
        conv: 0.9494
        pointwise_conv: 1.04
        stem_conv: 1.006
        conv_edge: 0.9846
        grouped_conv: 0.9522
        grouped_odd: 0.9811
        depthwise: 1.005
        attention: 0.9853
        arithmetic: 0.9904
        group_norm: 0.9151
        fused_index: 1.063
