# Written by scripts/fit.
version: 1
calibrations:
  x86:
    any:
      factors:
        launch: 1.023
        memory: 1.002
        cache: 0.9864
        issue: 1.087
        contraction: 0.984
        fp32: 0.984
        batched_matmul: 1.01
        matmul_memory: 1.003
        conv: 0.9951
        pointwise_conv: 1.002
        stem_conv: 1.012
        conv_memory: 0.9765
        grouped_conv: 0.9726
        grouped_odd: 0.9926
        attention: 0.9849
        attention_score: 0.9956
        transposed: 0.9896
        layer_norm: 1.011
        filter_packing: 1.007
        pointwise_packing: 0.9885
        matrix_packing: 0.9952
