# Written by scripts/fit.
version: 1
calibrations:
  i9-10940x:
    any:
      factors:
        host: 1.013
        launch: 1.003
        memory: 0.9899
        cache: 0.9891
        issue: 1.007
        other_thread_slope: 1.01
        contraction: 0.9432
        fp32: 0.9432
        matmul: 0.9775
        matmul_memory: 0.9962
        pointwise_packing: 0.9965
        conv: 1.016
        pointwise_conv: 0.9884
        conv_memory: 0.9835
        grouped_conv: 0.9878
        attention: 0.9966
        layer_norm: 0.9976
    torch-compile:
      rows: 151
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 24188688
      most_macs: 5.54843505e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.226
      factors:
        host: 1.122
        conv_call: 1.097
        matmul_call: 0.9719
        batch_norm_call: 0.9891
        request: 0.9975
        launch: 1.006
        contraction_launch: 1.005
        cache: 0.9973
        other_thread_slope: 1.094
        contraction: 0.9855
        fp32: 0.9855
        matmul: 0.95
        batched_matmul: 0.9934
        matmul_memory: 0.9915
        matrix_packing: 0.9628
        filter_packing: 1.073
        pointwise_packing: 0.9452
        packing_memory: 0.863
        fresh_pages: 1.019
        reused_pages: 0.9393
        conv: 1.036
        pointwise_conv: 0.9741
        conv_output: 1.008
        conv_memory: 0.9633
        grouped_conv: 0.9728
        attention: 0.9923
        attention_score: 0.99
        unfused_attention: 1.024
        arithmetic: 0.9765
        transposed: 0.9627
        batch_norm: 0.9847
        layer_norm: 0.9623
        group_norm: 1.13
        softmax: 0.9362
        fused_index: 0.9728
