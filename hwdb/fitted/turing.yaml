# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  turing:
    any:
      factors:
        launch: 1.016
        memory: 1.006
        streaming: 1.021
        issue: 0.9663
        energy: 0.9851
        process_slope: 0.9974
        contraction: 1.085
        fp32: 0.9931
        half: 0.9471
        int8: 1.154
        matmul: 1.185
        batched_matmul: 1.037
        tail: 1.029
        tail_slope: 1.01
        batched_memory: 1.006
        conv: 0.9468
        pointwise_conv: 0.9839
        stem_conv: 0.9728
        winograd: 0.9902
        conv_memory: 0.9665
        stem_memory: 0.9761
        strided: 1.013
        softmax: 0.9782
        elementwise_memory: 1.004
