# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  x86:
    any:
      factors:
        launch: 1.051
        memory: 0.9848
        streaming: 1.006
        cache: 0.9625
        issue: 0.9516
        contraction: 0.961
        fp32: 0.9841
        int8: 0.9765
        matmul: 0.9913
        batched_matmul: 0.9942
        tile_start: 0.9962
        matmul_memory: 0.9747
        matrix_packing: 0.9916
        filter_packing: 1.004
        pointwise_packing: 0.9894
        stem_conv: 0.9923
        unfold: 0.9917
        group_mac: 0.9694
        conv_edge: 1.006
        conv_output: 1.005
        conv_memory: 1.002
        conv_layout: 0.9975
        pointwise_layout: 0.9941
        grouped_conv: 0.9962
        grouped_odd: 1.023
        grouped_slope: 1.003
        depthwise: 0.9725
        attention: 0.9868
        attention_score: 0.9979
        recurrent: 1.007
        recurrent_weight: 1.008
        arithmetic: 0.9949
        reorder: 1.005
        transposed: 0.9873
        reduce: 1.002
        pool_nhwc: 0.9911
        gather: 0.9879
        interpolate: 0.9879
        elementwise_memory: 0.9907
