# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  i7-12700h:
    any:
      factors:
        host: 0.9644
        launch: 1.005
        streaming: 1.005
        issue: 1.074
        thread_slope: 1.015
        other_thread_slope: 1.009
        matmul: 1.015
        batched_matmul: 1.004
        conv: 0.9831
        pointwise_conv: 1.018
        stem_conv: 1.004
        conv_edge: 0.9945
        grouped_conv: 0.9762
        grouped_odd: 0.992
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
        calibrated: 1.185
      factors:
        host: 0.722
        conv_call: 0.9264
        matmul_call: 1.004
        batch_norm_call: 0.9913
        launch: 1.012
        contraction_launch: 1.019
        issue: 1.018
        thread_slope: 1.143
        other_thread_slope: 1.083
        matmul: 1.033
        batched_matmul: 1.009
        matrix_packing: 1.039
        filter_packing: 0.9877
        pointwise_packing: 1.026
        packing_memory: 1.091
        fresh_pages: 1.362
        reused_pages: 1.074
        conv: 0.9623
        pointwise_conv: 1.041
        stem_conv: 1.009
        conv_edge: 0.9877
        grouped_conv: 0.9473
        grouped_odd: 0.982
        depthwise: 1.004
        attention: 0.9969
        arithmetic: 1.037
        layer_norm: 1.078
