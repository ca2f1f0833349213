# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  ampere-datacenter:
    any:
      factors:
        launch: 1.062
        memory: 1.018
        streaming: 1.023
        cache: 1.031
        issue: 0.9456
        contraction: 0.9848
        fp32: 1.014
        tf32: 1.014
        half: 0.9954
        int8: 0.9697
        matmul: 0.9247
        batched_matmul: 0.9681
        tile_start: 0.9951
        feed: 0.9879
        tail: 1.015
        matmul_memory: 0.9891
        batched_memory: 1.016
        pointwise_conv: 1.028
        conv_layout: 1.011
        attention: 1.054
        attention_score: 1.009
        attention_memory: 0.9873
        strided: 0.9835
        softmax: 0.9791
        elementwise_memory: 1.007
