# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  turing:
    any:
      factors:
        launch: 1.014
        memory: 1.006
        streaming: 1.021
        issue: 0.9658
        energy: 0.985
        process_slope: 0.9974
        contraction: 1.086
        fp32: 0.9935
        half: 0.9474
        int8: 1.154
        matmul: 1.184
        batched_matmul: 1.038
        tail: 1.031
        tail_slope: 1.01
        batched_memory: 1.006
        conv: 0.947
        pointwise_conv: 0.984
        stem_conv: 0.9727
        winograd: 0.9902
        conv_memory: 0.9666
        stem_memory: 0.9762
        strided: 1.013
        softmax: 0.9781
        elementwise_memory: 1.004
