# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  i9-10940x:
    any:
      factors:
        host: 1.015
        launch: 1.002
        cache: 0.9973
        issue: 1.017
        other_thread_slope: 1.01
        contraction: 0.9437
        fp32: 0.9437
        matmul: 0.9753
        filter_packing: 1.003
        conv: 1.011
        pointwise_conv: 0.9931
        grouped_conv: 0.9899
        attention: 0.9968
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
        calibrated: 1.213
      factors:
        host: 1.146
        conv_call: 1.094
        matmul_call: 0.9768
        batch_norm_call: 0.9899
        request: 0.9978
        launch: 1.005
        issue: 1.004
        thread_slope: 0.9875
        other_thread_slope: 1.09
        contraction: 0.9856
        fp32: 0.9856
        matmul: 0.9453
        batched_matmul: 0.9932
        tile_start: 0.9827
        matrix_packing: 0.9565
        filter_packing: 1.045
        pointwise_packing: 0.9622
        packing_memory: 0.9871
        fresh_pages: 1.059
        reused_pages: 0.9898
        conv: 1.025
        pointwise_conv: 0.9846
        conv_output: 1.017
        conv_memory: 0.9879
        grouped_conv: 0.9775
        attention: 0.9927
        attention_score: 0.9894
        unfused_attention: 1.009
        arithmetic: 0.9586
        transposed: 0.9653
        batch_norm: 0.9959
        layer_norm: 0.978
        group_norm: 1.153
        softmax: 0.9145
        fused_index: 0.9805
        interpolate: 1.029
