# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  i7-12700h:
    any:
      factors:
        host: 0.9661
        launch: 1.008
        streaming: 1.006
        issue: 1.088
        thread_slope: 1.017
        other_thread_slope: 1.01
        contraction: 1.009
        fp32: 1.009
        matmul: 1.015
        batched_matmul: 1.004
        conv: 0.9842
        pointwise_conv: 1.019
        stem_conv: 1.005
        conv_edge: 0.9947
        grouped_conv: 0.9777
        depthwise: 1.002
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
        calibrated: 1.188
      factors:
        host: 0.7331
        conv_call: 0.929
        matmul_call: 1.004
        batch_norm_call: 0.9909
        request: 1.002
        launch: 1.018
        contraction_launch: 1.027
        issue: 1.021
        thread_slope: 1.164
        other_thread_slope: 1.095
        contraction: 1.002
        fp32: 1.002
        matmul: 1.034
        batched_matmul: 1.008
        matrix_packing: 1.036
        filter_packing: 0.9915
        pointwise_packing: 1.022
        packing_memory: 1.079
        fresh_pages: 1.357
        reused_pages: 1.084
        conv: 0.9648
        pointwise_conv: 1.044
        stem_conv: 1.01
        conv_edge: 0.9881
        grouped_conv: 0.9505
        grouped_odd: 0.9821
        depthwise: 1.005
        layer_norm: 1.081
