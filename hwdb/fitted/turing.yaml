# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  turing:
    any:
      factors:
        launch: 1.018
        memory: 1.007
        streaming: 1.021
        issue: 0.9666
        energy: 0.9848
        process_slope: 0.9973
        contraction: 1.085
        fp32: 0.9951
        half: 0.9457
        int8: 1.153
        matmul: 1.185
        batched_matmul: 1.039
        tail: 1.029
        tail_slope: 1.01
        batched_memory: 1.011
        conv: 0.9478
        pointwise_conv: 0.984
        stem_conv: 0.9735
        winograd: 0.99
        conv_memory: 0.9649
        stem_memory: 0.9763
        strided: 1.016
        softmax: 0.9801
        elementwise_memory: 1.004
