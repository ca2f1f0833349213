# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  a100-pcie-80:
    any:
      factors:
        memory: 1.016
        contraction: 0.9847
        fp32: 0.9846
        matmul: 1.006
        batched_matmul: 0.9831
        elementwise_memory: 1.004
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        contraction: 0.9961
        fp32: 0.9961
        matmul: 1.013
        batched_matmul: 0.9623
        softmax: 0.8824
        elementwise_memory: 1.011
