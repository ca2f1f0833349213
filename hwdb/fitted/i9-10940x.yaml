# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  i9-10940x:
    any:
      factors:
        host: 1.015
        cache: 0.9974
        issue: 1.018
        other_thread_slope: 1.01
        contraction: 0.9436
        fp32: 0.9436
        matmul: 0.9749
        filter_packing: 1.003
        conv: 1.011
        pointwise_conv: 0.9934
        grouped_conv: 0.9899
        attention: 0.9967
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
        calibrated: 1.21
      factors:
        host: 1.146
        conv_call: 1.094
        matmul_call: 0.9767
        batch_norm_call: 0.9898
        request: 0.9978
        launch: 1.004
        issue: 1.005
        thread_slope: 0.987
        other_thread_slope: 1.091
        contraction: 0.9856
        fp32: 0.9856
        matmul: 0.9444
        batched_matmul: 0.9932
        tile_start: 0.9806
        matrix_packing: 0.9556
        filter_packing: 1.046
        pointwise_packing: 0.9619
        packing_memory: 0.9879
        fresh_pages: 1.059
        reused_pages: 0.9908
        conv: 1.025
        pointwise_conv: 0.9853
        conv_output: 1.018
        conv_memory: 0.9878
        grouped_conv: 0.9773
        attention: 0.9925
        attention_score: 0.9887
        unfused_attention: 1.004
        arithmetic: 0.9596
        transposed: 0.9653
        batch_norm: 0.9957
        layer_norm: 0.978
        group_norm: 1.152
        softmax: 0.9134
        fused_index: 0.98
        interpolate: 1.028
