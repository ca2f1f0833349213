version: 1
devices:
  t4:
    name: Tesla T4
    kind: gpu
    vendor: nvidia
    architecture: turing
    units: 40
    clock: 1590 MHz
    peak:
      fp32: 8140 GFLOPS
      fp16: 65130 GFLOPS
      fp16_acc16: 65130 GFLOPS
      int8: 130000 GOPS
    memory: 16384 MiB
    usable_memory: 15360 MiB
    bandwidth: 320 GB/s
    cache: 4096 KiB
    power: 70 W
    process: 12 nm
    inline_ecc: true
    sources: ['https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json']
    unchecked: [fp16_acc16, int8]
    notes: RightNow-GPU-Database gives one FP16 figure; that it holds with FP32 accumulate is unchecked. Power-limited.
calibrations:
  t4:
    tensorrt:
      model: 2
      timed_on:
      - {models: 3}
      rows: 12
      held_out_error: 6.7%
      precisions: [fp32, fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, depthwise-conv, layer-norm, softmax, pool, reduce, gather, copy]
      sorts:
        convolutional: [fp32, fp16]
        dense: [fp32, fp16]
      most_weights: 438 MB
      least_macs: 300774272
      most_macs: 3.57574902e+11
      least_batch: 1
      most_batch: 32
      spread:
        calibrated: 1.164
      coefficients:
        host: 1.042
        matmul_call: 2.1
        request: 1.283
        launch: 4.145
        contraction_launch: 2.307
        conv_launch: 3.23
        memory: 1.118
        streaming: 1.148
        cache: 2.643
        issue: 1.597
        energy: 1.278
        fp32_energy: 0.8633
        byte_energy: 0.784
        process_slope: 1.925
        byte_process_slope: 1.25
        contraction: 1.259
        fp32: 1.078
        half: 1.156
        matmul: 1.207
        batched_matmul: 1.183
        padding_slope: 1.876
        tile_start: 1.278
        feed: 0.1099
        tail: 1.485
        tail_slope: 0.8469
        matmul_memory: 1.168
        batched_memory: 1.386
        conv: 0.9064
        pointwise_conv: 1.165
        stem_conv: 2.38
        winograd: 0.404
        conv_memory: 1.364
        stem_memory: 1.646
        depthwise_nhwc: 1.545
        depthwise_nhwc_strided: 1.328
        depthwise_nhwc_output: 6.369
        depthwise_memory: 1.697
        strided: 88.61
        transposed: 26.67
        layer_norm: 8.039
        softmax: 61.49
        reduce_across: 11.25
        pool_nhwc: 15.33
        gather: 210.5
        norm_row: 7393
        reduce_row: 1219
        transposed_memory: 1.162
        norm_memory: 0.7707
        softmax_memory: 1.21
        reduce_memory: 1.316
        pool_memory: 1.051
        copy_memory: 1.007
