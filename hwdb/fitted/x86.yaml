# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  x86:
    any:
      factors:
        launch: 1.051
        memory: 0.9873
        streaming: 1.006
        cache: 0.9602
        issue: 0.9603
        contraction: 0.9633
        fp32: 0.9868
        int8: 0.9762
        matmul: 0.9888
        tile_start: 0.9955
        matmul_memory: 0.9756
        matrix_packing: 0.9927
        filter_packing: 1.004
        pointwise_packing: 0.9919
        stem_conv: 0.992
        unfold: 0.9928
        group_mac: 0.9692
        conv_edge: 1.006
        conv_output: 1.006
        conv_memory: 1.01
        conv_layout: 0.997
        pointwise_layout: 0.9939
        grouped_conv: 0.9962
        grouped_odd: 1.024
        grouped_slope: 1.003
        depthwise: 0.9727
        attention: 0.9867
        recurrent: 1.006
        recurrent_weight: 1.008
        arithmetic: 0.9934
        reorder: 1.005
        transposed: 0.9866
        softmax: 1.002
        reduce: 1.003
        pool_nhwc: 0.9911
        gather: 0.9877
        interpolate: 0.9876
        elementwise_memory: 0.9908
