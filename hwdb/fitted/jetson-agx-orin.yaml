# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  jetson-agx-orin:
    any:
      factors:
        issue: 0.984
        thread_slope: 0.9972
        contraction: 0.9665
        fp32: 0.9665
        matmul: 0.9814
        group_mac: 0.9957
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
        calibrated: 1.165
      factors:
        issue: 0.996
        thread_slope: 0.9754
        contraction: 0.9915
        fp32: 0.9915
        matmul: 0.9586
        batched_matmul: 0.9933
        unfolded_conv: 0.8755
        group_call: 0.9664
        group_mac: 0.9333
