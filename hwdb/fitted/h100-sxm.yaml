# Written by scripts/fit.
version: 1
calibrations:
  h100-sxm:
    any:
      factors:
        memory: 1.004
        cache: 0.9929
        fp32: 1.024
        half: 0.959
        fp8: 1.019
        energy: 0.9933
        batched_matmul: 0.9965
        feed: 0.9979
        tail: 1.009
        matmul_memory: 0.9909
        attention: 0.9938
        attention_score: 0.9971
        attention_memory: 1.004
    torch-compile:
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.126
      factors:
        contraction: 1.002
        fp32: 1.002
        matmul: 1.012
    torch-eager:
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.128
      factors:
        launch: 0.9973
        contraction_launch: 0.9961
        contraction: 0.9971
        fp32: 1.004
        half: 0.9896
        fp8: 1.005
        matmul: 0.9923
        batched_matmul: 0.9895
        feed: 0.995
        tail: 1.021
        tail_slope: 1.004
        matmul_memory: 0.9796
        attention: 0.9861
        attention_score: 0.9936
        attention_memory: 1.01
