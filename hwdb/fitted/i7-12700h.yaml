# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  i7-12700h:
    any:
      factors:
        host: 0.9666
        launch: 1.007
        streaming: 1.005
        issue: 1.09
        thread_slope: 1.017
        other_thread_slope: 1.01
        contraction: 1.012
        fp32: 1.012
        matmul: 1.014
        batched_matmul: 1.005
        conv: 0.9841
        pointwise_conv: 1.019
        stem_conv: 1.006
        conv_edge: 0.9951
        grouped_conv: 0.978
        depthwise: 1.004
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
        calibrated: 1.191
      factors:
        host: 0.7368
        conv_call: 0.9317
        matmul_call: 1.003
        batch_norm_call: 0.9903
        request: 1.002
        launch: 1.015
        contraction_launch: 1.02
        issue: 1.022
        thread_slope: 1.162
        other_thread_slope: 1.093
        contraction: 1.003
        fp32: 1.003
        matmul: 1.033
        batched_matmul: 1.01
        matrix_packing: 1.03
        pointwise_packing: 1.012
        packing_memory: 1.072
        fresh_pages: 1.348
        reused_pages: 1.082
        conv: 0.9646
        pointwise_conv: 1.044
        stem_conv: 1.013
        conv_edge: 0.9891
        grouped_conv: 0.9512
        grouped_odd: 0.9823
        depthwise: 1.008
        attention: 0.9965
        layer_norm: 1.1
