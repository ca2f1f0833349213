# Written by scripts/fit.
version: 1
calibrations:
  i9-10940x:
    any:
      factors:
        host: 1.013
        launch: 1.003
        memory: 0.9905
        cache: 0.9885
        issue: 1.002
        other_thread_slope: 1.01
        contraction: 0.9449
        fp32: 0.9449
        matmul: 0.9773
        matmul_memory: 0.996
        pointwise_packing: 0.9964
        conv: 1.017
        pointwise_conv: 0.99
        conv_memory: 0.9845
        grouped_conv: 0.9864
        attention: 0.9964
        layer_norm: 0.9973
    torch-compile:
      rows: 151
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 24188688
      most_macs: 5.54843505e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.231
      factors:
        host: 1.12
        conv_call: 1.098
        matmul_call: 0.9706
        batch_norm_call: 0.9892
        request: 0.997
        launch: 1.008
        contraction_launch: 1.007
        cache: 0.9971
        other_thread_slope: 1.092
        contraction: 0.9859
        fp32: 0.9859
        matmul: 0.9497
        batched_matmul: 0.9941
        matmul_memory: 0.9911
        matrix_packing: 0.9637
        filter_packing: 1.076
        pointwise_packing: 0.9443
        packing_memory: 0.8558
        fresh_pages: 1.018
        reused_pages: 0.9599
        conv: 1.039
        pointwise_conv: 0.9776
        conv_output: 1.01
        conv_memory: 0.9655
        grouped_conv: 0.9697
        attention: 0.9918
        attention_score: 0.989
        unfused_attention: 1.027
        arithmetic: 0.9755
        transposed: 0.9596
        batch_norm: 0.9863
        layer_norm: 0.9584
        group_norm: 1.131
        softmax: 0.9462
        fused_index: 0.9706
