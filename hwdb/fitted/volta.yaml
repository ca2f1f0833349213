# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  volta:
    any:
      factors:
        launch: 1.107
        issue: 0.9969
        fp32: 0.9486
        half: 1.144
        int8: 0.9213
        matmul: 0.9757
        batched_matmul: 1.002
        tail: 0.9756
        tail_slope: 0.9855
        batched_memory: 1.029
        conv: 1.012
        pointwise_conv: 0.9773
        stem_conv: 0.9791
        winograd: 0.9831
        conv_memory: 0.9907
        stem_memory: 0.9948
        grouped_conv: 1.004
        grouped_fp32: 1.026
        attention: 1.077
        strided: 0.9846
