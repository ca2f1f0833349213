# Written by scripts/fit.
version: 1
calibrations:
  pascal:
    any:
      factors:
        memory: 1.006
        energy: 1.018
        process_slope: 1.007
        matmul: 0.9896
        batched_matmul: 1.008
        batched_memory: 0.9833
        elementwise_memory: 1.005
