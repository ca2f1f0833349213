# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  xeon-8375c:
    any:
      factors:
        contraction: 1.011
        fp32: 1.011
        matmul: 1.018
        conv: 0.9922
        pointwise_conv: 0.9922
    onnxruntime:
      threads: 32
      timed_on:
      - {cores: 32, threads: 4, models: 2}
      - {cores: 32, threads: 32, models: 1}
      rows: 5
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, layer-norm, softmax, pool, reduce, gather, elementwise, copy]
      sorts:
        convolutional: [fp32]
        dense: [fp32]
      most_weights: 438 MB
      least_macs: 2.61707792e+11
      most_macs: 2.26133803e+12
      least_batch: 64
      most_batch: 64
      spread:
        calibrated: 1.175
      factors:
        thread_slope: 1.01
        other_thread_slope: 1.005
        contraction: 1.003
        fp32: 1.003
        matmul: 1.042
        batched_matmul: 1.011
        conv: 0.9825
        pointwise_conv: 0.9825
