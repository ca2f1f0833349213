# Written by scripts/fit.
version: 1
calibrations:
  i9-10940x:
    any:
      factors:
        host: 1.017
        launch: 1.004
        memory: 0.9954
        cache: 0.9877
        thread_slope: 1.004
        issue: 1.013
        contraction: 0.9518
        fp32: 0.9518
        matmul: 0.9807
        matmul_memory: 0.9952
        conv: 1.014
        pointwise_conv: 0.9916
        conv_memory: 0.9905
        grouped_conv: 0.9907
        attention: 0.9964
        layer_norm: 0.9954
        pointwise_packing: 0.9966
    torch-compile:
      rows: 151
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 24188688
      most_macs: 5.54843505e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.245
      factors:
        host: 1.16
        conv_call: 1.119
        matmul_call: 0.9676
        batch_norm_call: 0.9944
        request: 0.995
        launch: 1.009
        contraction_launch: 1.014
        cache: 0.9969
        thread_slope: 1.033
        issue: 1.003
        contraction: 0.9877
        fp32: 0.9877
        matmul: 0.957
        batched_matmul: 0.991
        matmul_memory: 0.9893
        conv: 1.032
        pointwise_conv: 0.9813
        conv_memory: 0.9789
        grouped_conv: 0.9792
        attention: 0.9919
        attention_score: 0.9845
        arithmetic: 1.022
        transposed: 0.9557
        batch_norm: 1.002
        layer_norm: 0.9295
        group_norm: 1.099
        softmax: 0.8897
        unfused_attention: 1.046
        conv_output: 1.025
        filter_packing: 1.03
        pointwise_packing: 0.9477
        matrix_packing: 0.9534
        fresh_pages: 1.035
        fused_index: 0.9815
        packing_memory: 0.8869
        reused_pages: 1.042
