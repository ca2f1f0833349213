# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  rpi5:
    any:
      factors:
        host: 1.008
        streaming: 1.003
        issue: 1.079
        thread_slope: 1.004
        contraction: 1.021
        fp32: 1.021
        matmul: 1.013
        group_mac: 1.01
    onnxruntime:
      threads: 4
      timed_on:
      - {cores: 4, threads: 4, models: 17}
      rows: 19
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, depthwise-conv, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      sorts:
        convolutional: [fp32]
      most_weights: 533 MB
      least_macs: 24188688
      most_macs: 9.72089856e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.169
      factors:
        host: 1.023
        issue: 1.012
        thread_slope: 1.014
        matmul: 0.994
        matrix_packing: 1.016
        unfolded_conv: 0.9907
        unfold: 1.024
        group_call: 0.9794
        group_mac: 1.105
    torch-eager:
      threads: 4
      timed_on:
      - {cores: 4, threads: 4, models: 12}
      rows: 12
      precisions: [fp32]
      kernels: [matmul, conv, pointwise-conv, depthwise-conv, pool, reduce, concat, batch-norm, elementwise]
      sorts:
        convolutional: [fp32]
      most_weights: 533 MB
      least_macs: 24188688
      most_macs: 1.13084662e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.178
      factors:
        host: 1.05
        conv_call: 1.011
        issue: 1.007
        thread_slope: 1.021
        contraction: 1.006
        fp32: 1.006
        matmul: 1.035
        packing_memory: 1.028
        fresh_pages: 1.12
        unfolded_conv: 1.056
        group_call: 1.042
        group_mac: 1.054
