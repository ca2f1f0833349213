# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  volta:
    any:
      factors:
        launch: 1.084
        memory: 1.005
        issue: 0.9868
        contraction: 0.9952
        fp32: 0.9265
        half: 1.066
        int8: 1.007
        matmul: 1.008
        batched_matmul: 0.9978
        tail: 0.9791
        tail_slope: 0.9871
        batched_memory: 1.007
        conv: 1.02
        pointwise_conv: 0.996
        stem_conv: 0.9798
        winograd: 0.9833
        conv_memory: 0.9979
        grouped_conv: 1.009
        grouped_fp32: 1.021
        strided: 0.9974
        softmax: 0.9929
