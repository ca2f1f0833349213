# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  i9-10940x:
    any:
      factors:
        host: 1.016
        launch: 1.004
        issue: 1.016
        other_thread_slope: 1.009
        contraction: 0.9457
        fp32: 0.9457
        matmul: 0.9753
        filter_packing: 1.003
        conv: 1.012
        pointwise_conv: 0.9932
        grouped_conv: 0.99
        attention: 0.9969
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
        calibrated: 1.214
      factors:
        host: 1.159
        conv_call: 1.09
        matmul_call: 0.978
        batch_norm_call: 0.9938
        request: 0.9979
        launch: 1.009
        contraction_launch: 1.003
        issue: 1.004
        thread_slope: 0.987
        other_thread_slope: 1.082
        contraction: 0.9861
        fp32: 0.9861
        matmul: 0.9453
        batched_matmul: 0.9935
        tile_start: 0.9832
        matmul_memory: 1.003
        matrix_packing: 0.9579
        filter_packing: 1.054
        pointwise_packing: 0.9638
        packing_memory: 1.007
        fresh_pages: 1.054
        conv: 1.028
        pointwise_conv: 0.9847
        conv_output: 1.014
        conv_memory: 0.9912
        grouped_conv: 0.9777
        attention: 0.9929
        attention_score: 0.9905
        unfused_attention: 1.047
        arithmetic: 0.9803
        transposed: 0.9684
        batch_norm: 0.9967
        layer_norm: 0.9845
        group_norm: 1.161
        softmax: 0.9201
        fused_index: 0.9573
        interpolate: 1.025
