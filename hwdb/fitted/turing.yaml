# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  turing:
    any:
      factors:
        launch: 1.066
        memory: 1.008
        streaming: 1.014
        issue: 1.016
        energy: 0.9888
        process_slope: 0.9968
        contraction: 1.088
        fp32: 0.991
        half: 0.967
        int8: 1.135
        matmul: 1.171
        batched_matmul: 1.038
        tail: 1.025
        tail_slope: 1.009
        batched_memory: 1.03
        conv: 0.942
        pointwise_conv: 0.9906
        stem_conv: 0.9733
        winograd: 0.9903
        conv_memory: 0.9566
        stem_memory: 0.9853
        elementwise_memory: 1.005
