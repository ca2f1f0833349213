# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  i9-10940x:
    any:
      factors:
        host: 1.017
        launch: 1.005
        cache: 0.9964
        issue: 1.006
        thread_slope: 0.9962
        other_thread_slope: 1.009
        contraction: 0.9398
        fp32: 0.9398
        matmul: 0.9743
        filter_packing: 1.003
        conv: 1.012
        pointwise_conv: 0.9921
        grouped_conv: 0.989
        attention: 0.9965
    torch-compile:
      threads: 14
      timed_on:
      - {cores: 14, threads: 14, models: 149}
      rows: 151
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
        calibrated: 1.224
      factors:
        host: 1.166
        conv_call: 1.092
        matmul_call: 0.9782
        batch_norm_call: 0.995
        request: 0.9977
        launch: 1.012
        contraction_launch: 1.01
        thread_slope: 0.9665
        other_thread_slope: 1.081
        contraction: 0.9846
        fp32: 0.9846
        matmul: 0.9432
        batched_matmul: 0.9931
        tile_start: 0.979
        matrix_packing: 0.9506
        filter_packing: 1.049
        pointwise_packing: 0.9541
        packing_memory: 0.9813
        fresh_pages: 1.069
        reused_pages: 0.9846
        conv: 1.027
        pointwise_conv: 0.9824
        conv_output: 1.018
        conv_memory: 0.9897
        grouped_conv: 0.9754
        attention: 0.992
        attention_score: 0.9866
        unfused_attention: 1.041
        arithmetic: 0.9886
        transposed: 0.9634
        layer_norm: 0.9719
        group_norm: 1.149
        softmax: 0.911
        fused_index: 0.9515
        interpolate: 1.032
