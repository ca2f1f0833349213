# Written by scripts/fit.
version: 1
calibrations:
  x86:
    any:
      factors:
        launch: 1.037
        memory: 0.9915
        streaming: 1.007
        cache: 0.989
        issue: 1.07
        contraction: 0.9748
        int8: 0.9752
        matmul: 1.008
        matmul_memory: 0.9805
        matrix_packing: 0.9923
        filter_packing: 1.007
        pointwise_packing: 0.9886
        conv: 1.003
        pointwise_conv: 1.004
        conv_output: 1.011
        conv_memory: 0.9962
        grouped_conv: 0.9883
        grouped_slope: 1.002
        depthwise: 0.987
        depthwise_slope: 1.003
        attention: 0.9825
        attention_score: 0.9949
        recurrent: 0.9921
        recurrent_weight: 1.002
        arithmetic: 1.021
        transposed: 0.9959
        layer_norm: 1.007
        group_norm: 1.005
        reduce: 1.013
        pool_nhwc: 0.9901
        gather: 0.9912
        fused_index: 1.006
        interpolate: 0.9917
        elementwise_memory: 0.9965
