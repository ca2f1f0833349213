# Written by `scripts/fit cpu`, from data with this SHA-256:
# 2e185764c93814f33f58f142c1f20832c86000e4fa9b1189d2407f444df847bc
version: 1
calibrations:
  jetson-agx-orin:
    any:
      factors:
        issue: 1.039
        thread_slope: 0.9929
        contraction: 0.9886
        fp32: 0.9886
        matmul: 0.9928
    onnxruntime:
      threads: 12
      timed_on:
      - {cores: 12, threads: 1, models: 15}
      - {cores: 12, threads: 12, models: 1}
      rows: 16
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, depthwise-conv, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy]
      sorts:
        convolutional: [fp32]
        dense: [fp32]
      most_weights: 103 MB
      least_macs: 216589760
      most_macs: 7.15578573e+09
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.191
      factors:
        issue: 1.01
        thread_slope: 0.9382
        contraction: 0.9971
        fp32: 0.9971
        matmul: 0.984
        matrix_packing: 0.9843
        unfolded_conv: 0.9402
        group_call: 0.9866
        group_mac: 0.9938
