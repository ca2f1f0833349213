# Written by scripts/fit.
version: 1
calibrations:
  i9-10940x:
    any:
      factors:
        host: 1.017
        launch: 1.004
        memory: 0.9948
        cache: 0.9869
        thread_slope: 1.003
        issue: 1.023
        contraction: 0.9431
        fp32: 0.9431
        matmul: 0.9754
        conv: 1.017
        pointwise_conv: 0.9902
        conv_memory: 0.9855
        grouped_conv: 0.9885
        attention: 0.9958
        layer_norm: 0.9962
        pointwise_packing: 0.997
    torch-compile:
      rows: 151
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 24188688
      most_macs: 5.54843505e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.248
      factors:
        host: 1.16
        conv_call: 1.117
        matmul_call: 0.9684
        batch_norm_call: 0.9945
        request: 0.9948
        launch: 1.009
        contraction_launch: 1.013
        cache: 0.9967
        thread_slope: 1.031
        issue: 1.006
        contraction: 0.9855
        fp32: 0.9855
        matmul: 0.9456
        batched_matmul: 0.9935
        matmul_memory: 0.9976
        conv: 1.038
        pointwise_conv: 0.978
        conv_memory: 0.9676
        grouped_conv: 0.9743
        attention: 0.9906
        attention_score: 0.9844
        arithmetic: 1.005
        transposed: 0.951
        layer_norm: 0.941
        group_norm: 1.12
        softmax: 0.9395
        unfused_attention: 1.05
        conv_output: 1.019
        filter_packing: 1.039
        pointwise_packing: 0.9526
        matrix_packing: 0.9607
        fresh_pages: 1.034
        fused_index: 0.9794
        packing_memory: 0.8698
        reused_pages: 1.047
