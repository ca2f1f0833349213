# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  pascal:
    any:
      factors:
        memory: 1.004
        energy: 1.015
        process_slope: 1.006
        contraction: 0.9911
        fp32: 0.9913
        matmul: 0.9783
        batched_matmul: 1.009
        batched_memory: 0.9765
        elementwise_memory: 1.005
