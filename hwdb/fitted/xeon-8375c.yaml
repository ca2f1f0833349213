# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  xeon-8375c:
    any:
      factors:
        contraction: 1.054
        fp32: 1.054
        matmul: 1.032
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
        calibrated: 1.172
      factors:
        thread_slope: 1.01
        contraction: 1.013
        fp32: 1.013
        matmul: 1.074
        batched_matmul: 1.012
        conv: 0.9963
        pointwise_conv: 0.9963
