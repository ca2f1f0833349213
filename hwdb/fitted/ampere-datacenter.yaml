# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  ampere-datacenter:
    any:
      factors:
        launch: 1.113
        memory: 1.02
        streaming: 1.025
        cache: 1.038
        issue: 0.9315
        energy: 0.9964
        contraction: 0.9887
        tf32: 1.019
        int8: 0.9741
        matmul: 0.9336
        batched_matmul: 0.9668
        feed: 0.9899
        tail: 1.015
        tail_slope: 0.9958
        matmul_memory: 1.005
        batched_memory: 1.006
        conv: 1.017
        pointwise_conv: 1.02
        conv_layout: 1.015
        attention: 1.042
        attention_score: 1.008
        attention_memory: 0.995
        strided: 0.974
        softmax: 0.9696
        elementwise_memory: 1.006
