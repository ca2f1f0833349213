# Written by scripts/fit.
version: 1
calibrations:
  x86:
    any:
      factors:
        launch: 1.04
        memory: 0.9964
        streaming: 0.9753
        cache: 1.02
        issue: 1.078
        contraction: 0.9859
        fp32: 1.002
        int8: 0.9837
        matmul: 1.004
        batched_matmul: 0.9832
        padding_slope: 1.003
        tile_start: 1.017
        matmul_memory: 0.9903
        matrix_packing: 0.9961
        pointwise_packing: 0.9922
        conv: 1.007
        pointwise_conv: 1.003
        stem_conv: 0.9907
        dequantize: 1.004
        conv_edge: 0.9924
        conv_output: 1.004
        conv_layout: 1.007
        pointwise_layout: 0.9807
        grouped_conv: 1.009
        grouped_odd: 0.9809
        depthwise: 0.9866
        depthwise_slope: 1.003
        depthwise_output: 0.996
        attention: 0.9837
        attention_score: 0.9972
        recurrent: 1.013
        recurrent_weight: 1.009
        elementwise: 1.009
        arithmetic: 1.021
        reorder: 1.01
        transposed: 0.9937
        softmax: 0.9948
        reduce: 1.005
        pool_nhwc: 0.991
        gather: 0.9921
        fused_index: 1.004
        interpolate: 0.9901
        norm_row: 1.005
