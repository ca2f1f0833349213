# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  ampere-datacenter:
    any:
      factors:
        launch: 1.113
        memory: 1.022
        streaming: 1.026
        cache: 1.042
        issue: 0.929
        energy: 0.997
        contraction: 0.9895
        tf32: 1.018
        int8: 0.9753
        matmul: 0.9363
        batched_matmul: 0.9623
        feed: 0.9898
        tail: 1.015
        tail_slope: 0.9973
        matmul_memory: 1.006
        batched_memory: 1.006
        conv: 1.018
        pointwise_conv: 1.019
        conv_layout: 1.015
        attention: 1.046
        attention_score: 1.009
        attention_memory: 1.006
        strided: 0.9745
        softmax: 0.9643
        elementwise_memory: 1.006
