# Written by scripts/fit.
version: 1
calibrations:
  i9-10940x:
    any:
      factors:
        host: 1.016
        launch: 1.006
        memory: 0.9908
        cache: 0.9906
        issue: 1.023
        thread_slope: 1.003
        contraction: 0.9367
        fp32: 0.9367
        matmul: 0.9793
        matmul_memory: 0.9958
        pointwise_packing: 0.9965
        conv: 1.014
        pointwise_conv: 0.9833
        conv_memory: 0.9854
        grouped_conv: 0.9897
        attention: 0.9959
    torch-compile:
      rows: 151
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 24188688
      most_macs: 5.54843505e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.24
      factors:
        host: 1.149
        conv_call: 1.101
        matmul_call: 0.973
        batch_norm_call: 0.9888
        request: 0.9953
        launch: 1.015
        contraction_launch: 1.008
        cache: 0.9976
        issue: 1.006
        thread_slope: 1.025
        contraction: 0.9838
        fp32: 0.9838
        matmul: 0.9541
        batched_matmul: 0.9943
        matmul_memory: 0.9905
        matrix_packing: 0.9582
        filter_packing: 1.051
        pointwise_packing: 0.946
        packing_memory: 0.8849
        reused_pages: 0.9637
        conv: 1.031
        pointwise_conv: 0.9628
        conv_output: 1.011
        conv_memory: 0.9674
        grouped_conv: 0.9769
        attention: 0.9907
        attention_score: 0.9857
        unfused_attention: 1.049
        arithmetic: 0.9862
        transposed: 0.9657
        batch_norm: 0.9913
        layer_norm: 0.9764
        group_norm: 1.141
        softmax: 0.9603
        fused_index: 0.9787
