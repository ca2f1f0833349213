# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  x86:
    any:
      factors:
        launch: 1.053
        memory: 0.9875
        streaming: 1.007
        cache: 0.9605
        issue: 0.96
        contraction: 0.9631
        fp32: 0.9866
        int8: 0.9762
        matmul: 0.9889
        tile_start: 0.9957
        matmul_memory: 0.9757
        matrix_packing: 0.9933
        filter_packing: 1.004
        pointwise_packing: 0.9944
        stem_conv: 0.9915
        unfold: 0.9927
        group_mac: 0.9688
        conv_edge: 1.006
        conv_output: 1.005
        conv_memory: 1.011
        conv_layout: 0.9976
        pointwise_layout: 0.9941
        grouped_conv: 0.9962
        grouped_odd: 1.024
        grouped_slope: 1.003
        depthwise: 0.9723
        attention: 0.9869
        recurrent: 1.006
        recurrent_weight: 1.008
        arithmetic: 0.9931
        reorder: 1.005
        transposed: 0.9868
        layer_norm: 0.9974
        reduce: 1.002
        pool_nhwc: 0.9906
        gather: 0.9875
        fused_index: 1.005
        interpolate: 0.9873
        elementwise_memory: 0.9908
