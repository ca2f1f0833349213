# Written by scripts/fit.
version: 1
calibrations:
  x86:
    any:
      factors:
        launch: 1.044
        memory: 0.9969
        streaming: 0.9892
        cache: 1.015
        issue: 1.067
        contraction: 0.9834
        fp32: 1.002
        int8: 0.981
        matmul: 1.005
        batched_matmul: 0.9852
        padding_slope: 1.003
        tile_start: 1.015
        matmul_memory: 0.9871
        matrix_packing: 0.9968
        pointwise_packing: 0.9907
        conv: 1.008
        pointwise_conv: 1.005
        stem_conv: 0.986
        dequantize: 1.004
        conv_edge: 0.9887
        conv_memory: 1.002
        conv_layout: 1.012
        pointwise_layout: 0.984
        grouped_conv: 1.002
        grouped_odd: 0.987
        depthwise: 0.9882
        depthwise_output: 0.9959
        attention: 0.9881
        recurrent: 1.009
        recurrent_weight: 1.01
        elementwise: 1.008
        arithmetic: 1.021
        reorder: 1.009
        transposed: 0.9937
        group_norm: 1.002
        softmax: 0.9956
        reduce: 1.007
        pool_nhwc: 0.9902
        gather: 0.978
        fused_index: 1.004
        interpolate: 0.9907
        norm_row: 1.008
