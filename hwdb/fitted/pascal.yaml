# Written by scripts/fit.
version: 1
calibrations:
  pascal:
    any:
      factors:
        memory: 1.009
        contraction: 1.031
        fp32: 1.03
        matmul: 1.037
        batched_matmul: 1.007
        batched_memory: 0.9849
        elementwise_memory: 1.006
