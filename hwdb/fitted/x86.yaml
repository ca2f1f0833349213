# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  x86:
    any:
      factors:
        launch: 1.052
        memory: 0.9879
        streaming: 1.005
        cache: 0.9589
        issue: 0.9565
        contraction: 0.961
        fp32: 0.9842
        int8: 0.9764
        matmul: 0.9919
        batched_matmul: 0.9944
        tile_start: 0.9962
        matmul_memory: 0.9755
        matrix_packing: 0.9915
        filter_packing: 1.004
        pointwise_packing: 0.9919
        stem_conv: 0.9921
        unfold: 0.9914
        group_mac: 0.9697
        conv_edge: 1.006
        conv_output: 1.006
        conv_memory: 1.01
        conv_layout: 0.9973
        pointwise_layout: 0.994
        grouped_conv: 0.9962
        grouped_odd: 1.024
        grouped_slope: 1.003
        depthwise: 0.9728
        attention: 0.9866
        recurrent: 1.007
        recurrent_weight: 1.008
        arithmetic: 0.9946
        reorder: 1.005
        transposed: 0.987
        layer_norm: 0.9978
        reduce: 1.003
        pool_nhwc: 0.9911
        gather: 0.9877
        interpolate: 0.9876
        elementwise_memory: 0.991
