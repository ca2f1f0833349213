# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  pascal:
    any:
      factors:
        memory: 1.006
        energy: 1.02
        process_slope: 1.008
        contraction: 1.013
        fp32: 1.013
        matmul: 0.9825
        batched_matmul: 1.036
        elementwise_memory: 1.004
