# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  volta:
    any:
      factors:
        launch: 1.068
        issue: 0.9978
        energy: 1.006
        contraction: 0.9918
        fp32: 0.963
        half: 1.144
        int8: 0.8997
        matmul: 0.9842
        batched_matmul: 1.003
        tail: 0.9245
        tail_slope: 0.976
        batched_memory: 1.034
        conv: 1.012
        pointwise_conv: 0.9672
        stem_conv: 0.9777
        winograd: 0.9836
        conv_memory: 0.9901
        stem_memory: 0.9921
        grouped_fp32: 1.027
        attention: 1.132
        strided: 0.9863
        softmax: 1.023
        batch_norm_memory: 0.998
