# Written by scripts/fit.
version: 1
calibrations:
  x86:
    any:
      factors:
        launch: 1.058
        memory: 0.9825
        streaming: 1.007
        cache: 0.9663
        issue: 1.041
        contraction: 0.9733
        fp32: 0.9966
        int8: 0.9767
        matmul: 1.008
        batched_matmul: 0.9945
        tile_start: 0.9964
        matmul_memory: 0.9749
        matrix_packing: 0.9954
        filter_packing: 1.009
        pointwise_packing: 0.9888
        conv: 1.003
        pointwise_conv: 1.003
        stem_conv: 0.9913
        unfold: 0.9973
        conv_edge: 1.008
        conv_output: 1.002
        conv_memory: 1.006
        conv_layout: 1.004
        pointwise_layout: 0.9908
        grouped_conv: 0.9975
        grouped_odd: 1.028
        depthwise: 0.9696
        attention: 0.9853
        recurrent: 1.01
        recurrent_weight: 1.007
        elementwise: 1.01
        arithmetic: 1.022
        transposed: 0.992
        reduce: 1.003
        pool_nhwc: 0.9908
        gather: 0.9875
        fused_index: 1.005
        interpolate: 0.9897
        norm_row: 1.003
        elementwise_memory: 0.9888
