# Written by `scripts/fit cpu`, from data with this SHA-256:
# 2e185764c93814f33f58f142c1f20832c86000e4fa9b1189d2407f444df847bc
version: 1
calibrations:
  i9-10940x:
    any:
      factors:
        host: 1.027
        launch: 1.014
        cache: 0.9974
        issue: 1.045
        other_thread_slope: 1.009
        contraction: 0.943
        fp32: 0.943
        matmul: 0.9784
        conv: 1.015
        pointwise_conv: 0.9859
        grouped_conv: 0.9892
        attention: 0.9968
        layer_norm: 1.002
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
        calibrated: 1.231
      factors:
        host: 1.27
        conv_call: 1.102
        matmul_call: 0.984
        batch_norm_call: 0.9913
        launch: 1.032
        contraction_launch: 1.04
        issue: 1.011
        thread_slope: 0.995
        other_thread_slope: 1.088
        contraction: 0.9854
        fp32: 0.9854
        matmul: 0.952
        batched_matmul: 0.9931
        matmul_memory: 1.003
        matrix_packing: 0.9713
        filter_packing: 1.086
        pointwise_packing: 0.9588
        packing_memory: 0.998
        fresh_pages: 1.032
        reused_pages: 0.9839
        conv: 1.034
        pointwise_conv: 0.9686
        conv_output: 1.009
        conv_memory: 0.9888
        grouped_conv: 0.9759
        depthwise: 1.002
        attention: 0.9927
        attention_score: 0.989
        unfused_attention: 1.029
        arithmetic: 1.035
        transposed: 0.9642
        batch_norm: 0.9883
        layer_norm: 1.041
        group_norm: 1.146
        softmax: 0.9413
        fused_index: 0.9636
        interpolate: 1.028
