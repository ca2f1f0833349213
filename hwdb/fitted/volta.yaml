# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  volta:
    any:
      factors:
        launch: 1.111
        issue: 0.9972
        fp32: 0.9502
        half: 1.143
        int8: 0.9207
        matmul: 0.9729
        tail: 0.9797
        tail_slope: 0.9853
        batched_memory: 1.028
        conv: 1.011
        pointwise_conv: 0.9792
        stem_conv: 0.9788
        winograd: 0.9829
        conv_memory: 0.9895
        grouped_conv: 1.005
        grouped_fp32: 1.027
        attention: 1.078
        strided: 0.9863
