# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  a100-pcie-80:
    any:
      factors:
        memory: 1.012
        energy: 1.003
        contraction: 0.9897
        fp32: 0.9896
        matmul: 1.005
        batched_matmul: 0.9872
        elementwise_memory: 1.004
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        energy: 1.003
        contraction: 0.9974
        fp32: 0.9974
        matmul: 1.011
        batched_matmul: 0.9715
        softmax: 0.9506
        elementwise_memory: 1.01
        softmax_memory: 0.9979
