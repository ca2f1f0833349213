# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  turing:
    any:
      factors:
        launch: 1.088
        memory: 1.012
        streaming: 1.019
        issue: 1.1
        energy: 0.9943
        contraction: 1.07
        fp32: 1.007
        int8: 1.061
        matmul: 1.141
        batched_matmul: 1.038
        tail_slope: 1.006
        batched_memory: 1.015
        conv: 0.9482
        pointwise_conv: 0.9848
        stem_conv: 0.9733
        winograd: 0.9887
        conv_memory: 0.9569
        stem_memory: 0.988
        elementwise_memory: 1.005
