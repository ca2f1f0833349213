# Written by scripts/fit.
version: 1
calibrations:
  i9-10940x:
    any:
      factors:
        host: 1.014
        memory: 0.9905
        streaming: 1.002
        cache: 0.9927
        issue: 1.018
        thread_slope: 1.003
        other_thread_slope: 1.011
        contraction: 0.9503
        fp32: 0.9503
        matmul: 0.9754
        matmul_memory: 0.9977
        pointwise_packing: 0.9975
        conv: 1.015
        pointwise_conv: 0.9961
        conv_memory: 0.9835
        grouped_conv: 0.9877
        attention: 0.9966
    torch-compile:
      rows: 151
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 24188688
      most_macs: 5.54843505e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.211
      factors:
        host: 1.134
        conv_call: 1.096
        matmul_call: 0.9732
        batch_norm_call: 0.9901
        request: 0.9973
        contraction_launch: 0.9943
        issue: 1.005
        thread_slope: 1.025
        other_thread_slope: 1.103
        contraction: 0.9873
        fp32: 0.9873
        matmul: 0.9455
        batched_matmul: 0.9929
        matmul_memory: 0.9948
        matrix_packing: 0.9664
        filter_packing: 1.047
        pointwise_packing: 0.9601
        packing_memory: 0.9059
        fresh_pages: 1.009
        reused_pages: 1.048
        conv: 1.035
        pointwise_conv: 0.9913
        conv_output: 1.01
        conv_memory: 0.9632
        grouped_conv: 0.9725
        attention: 0.9924
        attention_score: 0.9915
        unfused_attention: 1.026
        arithmetic: 0.9643
        transposed: 0.9661
        batch_norm: 0.9945
        layer_norm: 0.97
        group_norm: 1.135
        softmax: 0.9308
        fused_index: 0.9854
