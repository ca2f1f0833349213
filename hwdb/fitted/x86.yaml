# Written by scripts/fit.
version: 1
calibrations:
  x86:
    any:
      factors:
        launch: 1.03
        cache: 0.9856
        issue: 1.119
        contraction: 0.9636
        fp32: 0.9636
        matmul: 0.987
        batched_matmul: 1.012
        matmul_memory: 1.006
        conv: 0.9907
        pointwise_conv: 1.009
        stem_conv: 1.012
        conv_memory: 0.9656
        grouped_conv: 0.9483
        grouped_odd: 0.9902
        depthwise: 1.006
        attention: 0.9832
        attention_score: 0.9945
        transposed: 0.989
        layer_norm: 1.014
        filter_packing: 1.007
        pointwise_packing: 0.9889
        matrix_packing: 0.9967
