# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  a100-pcie-80:
    any:
      factors:
        memory: 1.012
        energy: 1.003
        contraction: 0.9886
        fp32: 0.9885
        matmul: 1.005
        batched_matmul: 0.9862
        elementwise_memory: 1.003
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        energy: 1.003
        contraction: 0.9971
        fp32: 0.9971
        matmul: 1.012
        batched_matmul: 0.9693
        softmax: 0.9393
        elementwise_memory: 1.01
