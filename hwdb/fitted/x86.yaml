# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  x86:
    any:
      factors:
        launch: 1.047
        memory: 0.9874
        streaming: 1.006
        cache: 0.9604
        issue: 0.9869
        contraction: 0.9724
        fp32: 0.9956
        int8: 0.9767
        matmul: 1.011
        batched_matmul: 1.007
        tile_start: 0.9975
        matmul_memory: 0.9758
        matrix_packing: 0.9946
        pointwise_packing: 0.9934
        conv: 0.9978
        pointwise_conv: 0.9971
        stem_conv: 0.9904
        unfold: 0.9937
        group_call: 1.004
        group_mac: 0.9857
        conv_edge: 1.006
        conv_output: 1.005
        conv_memory: 1.011
        conv_layout: 0.997
        pointwise_layout: 0.9947
        grouped_conv: 0.994
        grouped_odd: 1.024
        grouped_slope: 1.003
        depthwise: 0.9713
        attention: 0.9861
        recurrent: 1.006
        recurrent_weight: 1.008
        elementwise: 1.004
        arithmetic: 0.9954
        reorder: 1.005
        transposed: 0.9869
        softmax: 1.004
        reduce: 1.003
        pool_nhwc: 0.9905
        gather: 0.9879
        fused_index: 1.003
        interpolate: 0.9878
        elementwise_memory: 0.9907
