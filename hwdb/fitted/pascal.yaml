# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  pascal:
    any:
      factors:
        memory: 1.006
        energy: 1.015
        process_slope: 1.006
        contraction: 0.9916
        fp32: 0.9917
        matmul: 0.9778
        batched_matmul: 1.01
        batched_memory: 0.9818
        elementwise_memory: 1.006
