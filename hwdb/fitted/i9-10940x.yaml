# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  i9-10940x:
    any:
      factors:
        host: 1.014
        launch: 1.004
        memory: 0.9902
        cache: 0.9922
        issue: 1.01
        other_thread_slope: 1.01
        contraction: 0.9433
        fp32: 0.9433
        matmul: 0.9725
        matmul_memory: 0.9976
        filter_packing: 1.003
        pointwise_packing: 0.9972
        conv: 1.012
        pointwise_conv: 0.996
        conv_memory: 0.9827
        grouped_conv: 0.9887
        attention: 0.9964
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
        calibrated: 1.217
      factors:
        host: 1.135
        conv_call: 1.095
        matmul_call: 0.9748
        batch_norm_call: 0.9889
        request: 0.9974
        launch: 1.009
        contraction_launch: 1.006
        issue: 1.002
        thread_slope: 0.993
        other_thread_slope: 1.089
        contraction: 0.9855
        fp32: 0.9855
        matmul: 0.9391
        batched_matmul: 0.9935
        tile_start: 0.9807
        matmul_memory: 0.9947
        matrix_packing: 0.9549
        filter_packing: 1.045
        pointwise_packing: 0.9558
        packing_memory: 0.9072
        fresh_pages: 1.067
        reused_pages: 1.015
        conv: 1.028
        pointwise_conv: 0.9911
        conv_output: 1.013
        conv_memory: 0.9616
        grouped_conv: 0.9747
        attention: 0.9918
        attention_score: 0.9883
        unfused_attention: 1.003
        arithmetic: 0.96
        transposed: 0.9656
        batch_norm: 0.9932
        layer_norm: 0.9767
        group_norm: 1.15
        softmax: 0.9129
        fused_index: 0.9818
