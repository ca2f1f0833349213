# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  turing:
    any:
      factors:
        launch: 1.062
        memory: 1.007
        streaming: 1.014
        issue: 1.019
        energy: 0.9881
        process_slope: 0.9967
        contraction: 1.09
        fp32: 0.9889
        half: 0.9707
        int8: 1.135
        matmul: 1.168
        batched_matmul: 1.034
        tail: 1.025
        tail_slope: 1.009
        batched_memory: 1.026
        conv: 0.942
        pointwise_conv: 0.9873
        stem_conv: 0.9739
        winograd: 0.99
        conv_memory: 0.9629
        stem_memory: 0.9776
        elementwise_memory: 1.005
