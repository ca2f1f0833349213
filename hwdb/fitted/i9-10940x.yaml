# Written by `scripts/fit cpu`, from data with this SHA-256:
# 2e185764c93814f33f58f142c1f20832c86000e4fa9b1189d2407f444df847bc
version: 1
calibrations:
  i9-10940x:
    any:
      factors:
        host: 1.017
        launch: 1.003
        cache: 0.9967
        thread_slope: 0.9959
        other_thread_slope: 1.008
        contraction: 0.9444
        fp32: 0.9444
        matmul: 0.9756
        filter_packing: 1.003
        conv: 1.011
        pointwise_conv: 0.9934
        grouped_conv: 0.9908
        attention: 0.9959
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
        calibrated: 1.221
      factors:
        host: 1.162
        conv_call: 1.095
        matmul_call: 0.9776
        batch_norm_call: 0.9916
        request: 0.9977
        launch: 1.008
        contraction_launch: 1.003
        thread_slope: 0.9634
        other_thread_slope: 1.079
        contraction: 0.9858
        fp32: 0.9858
        matmul: 0.946
        batched_matmul: 0.9939
        tile_start: 0.9651
        matrix_packing: 0.9525
        filter_packing: 1.053
        pointwise_packing: 0.953
        packing_memory: 0.9887
        fresh_pages: 1.069
        reused_pages: 0.977
        conv: 1.025
        pointwise_conv: 0.9851
        conv_output: 1.018
        conv_memory: 0.9884
        grouped_conv: 0.9794
        attention: 0.9907
        attention_score: 0.9821
        unfused_attention: 1.027
        arithmetic: 0.9947
        transposed: 0.96
        batch_norm: 0.9934
        layer_norm: 0.9842
        group_norm: 1.149
        softmax: 0.9208
        fused_index: 0.9523
        interpolate: 1.028
