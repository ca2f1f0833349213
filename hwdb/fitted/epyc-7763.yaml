# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  epyc-7763:
    any:
      factors:
        thread_slope: 0.9949
        contraction: 0.887
        fp32: 0.887
        conv: 0.9644
        pointwise_conv: 0.9627
    onnxruntime:
      threads: 2
      timed_on:
      - {cores: 64, threads: 2, models: 1}
      rows: 1
      precisions: [fp32]
      kernels: [matmul, conv, pointwise-conv, pool, reduce, copy]
      sorts:
        convolutional: [fp32]
      most_weights: 103 MB
      least_macs: 4.08918426e+09
      most_macs: 4.08918426e+09
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.175
      factors:
        thread_slope: 0.9549
        contraction: 0.9705
        fp32: 0.9705
        conv: 0.9217
        pointwise_conv: 0.9181
