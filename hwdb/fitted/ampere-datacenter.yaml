# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  ampere-datacenter:
    any:
      factors:
        launch: 1.063
        memory: 1.02
        streaming: 1.023
        cache: 1.032
        issue: 0.9493
        contraction: 0.9825
        fp32: 1.013
        tf32: 1.014
        half: 0.9954
        int8: 0.9691
        matmul: 0.9268
        batched_matmul: 0.9671
        tile_start: 0.9952
        feed: 0.988
        tail: 1.017
        matmul_memory: 0.9873
        batched_memory: 1.016
        pointwise_conv: 1.028
        conv_layout: 1.011
        attention: 1.047
        attention_score: 1.009
        attention_memory: 0.9882
        strided: 0.9856
        softmax: 0.9805
        elementwise_memory: 1.008
        norm_memory: 0.998
