# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  rpi5:
    any:
      factors:
        host: 1.005
        issue: 1.078
        thread_slope: 1.004
        contraction: 1.014
        fp32: 1.014
        matmul: 1.009
        group_mac: 1.008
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
        calibrated: 1.158
      factors:
        host: 1.016
        issue: 1.012
        thread_slope: 1.013
        matmul: 0.9882
        matrix_packing: 1.017
        unfolded_conv: 0.9816
        unfold: 1.026
        group_call: 0.9729
        group_mac: 1.094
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
        calibrated: 1.176
      factors:
        host: 1.029
        conv_call: 1.006
        issue: 1.007
        thread_slope: 1.02
        contraction: 1.005
        fp32: 1.005
        matmul: 1.032
        packing_memory: 1.026
        fresh_pages: 1.115
        unfolded_conv: 1.05
        group_call: 1.055
        group_mac: 1.04
