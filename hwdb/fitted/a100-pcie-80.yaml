# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  a100-pcie-80:
    any:
      factors:
        memory: 1.017
        contraction: 0.9934
        fp32: 0.9933
        matmul: 1.008
        batched_matmul: 0.9869
        elementwise_memory: 1.005
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        matmul: 1.017
        batched_matmul: 0.9708
        softmax: 0.952
        elementwise_memory: 1.013
