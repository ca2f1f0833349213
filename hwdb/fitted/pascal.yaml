# Written by scripts/fit.
version: 1
calibrations:
  pascal:
    any:
      factors:
        memory: 1.007
        energy: 1.017
        process_slope: 1.007
        matmul: 0.9909
        batched_matmul: 1.008
        batched_memory: 0.9817
        elementwise_memory: 1.005
