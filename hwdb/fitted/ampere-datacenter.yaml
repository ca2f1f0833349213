# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  ampere-datacenter:
    any:
      factors:
        launch: 1.06
        memory: 1.019
        streaming: 1.023
        cache: 1.03
        issue: 0.9453
        contraction: 0.9849
        fp32: 1.015
        tf32: 1.014
        half: 0.9954
        int8: 0.9694
        matmul: 0.9252
        batched_matmul: 0.968
        tile_start: 0.9951
        feed: 0.9882
        tail: 1.014
        matmul_memory: 0.9892
        batched_memory: 1.015
        pointwise_conv: 1.028
        conv_layout: 1.011
        attention: 1.054
        attention_score: 1.009
        attention_memory: 0.9872
        strided: 0.9842
        softmax: 0.9783
        elementwise_memory: 1.007
