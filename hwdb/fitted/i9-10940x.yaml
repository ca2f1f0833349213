# Written by scripts/fit.
version: 1
calibrations:
  i9-10940x:
    any:
      factors:
        host: 1.018
        launch: 1.006
        memory: 0.9916
        cache: 0.989
        issue: 1.024
        thread_slope: 1.004
        contraction: 0.9403
        fp32: 0.9403
        matmul: 0.9771
        matmul_memory: 0.9972
        pointwise_packing: 0.9967
        conv: 1.015
        pointwise_conv: 0.9887
        conv_memory: 0.9853
        grouped_conv: 0.9883
        attention: 0.9958
        layer_norm: 0.9966
    torch-compile:
      rows: 151
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 24188688
      most_macs: 5.54843505e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.243
      factors:
        host: 1.17
        conv_call: 1.116
        matmul_call: 0.9676
        batch_norm_call: 0.9922
        request: 0.9944
        launch: 1.013
        contraction_launch: 1.009
        cache: 0.9972
        issue: 1.006
        thread_slope: 1.033
        contraction: 0.9847
        fp32: 0.9847
        matmul: 0.9493
        batched_matmul: 0.9934
        matmul_memory: 0.9936
        matrix_packing: 0.9646
        filter_packing: 1.034
        pointwise_packing: 0.9491
        packing_memory: 0.8602
        fresh_pages: 1.006
        reused_pages: 1.01
        conv: 1.033
        pointwise_conv: 0.9747
        conv_output: 1.019
        conv_memory: 0.9672
        grouped_conv: 0.9739
        attention: 0.9907
        attention_score: 0.9855
        unfused_attention: 1.043
        arithmetic: 0.99
        transposed: 0.9655
        layer_norm: 0.9469
        group_norm: 1.121
        softmax: 0.9493
        fused_index: 0.9792
