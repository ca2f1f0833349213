version: 1
devices:
  i7-12700h:
    name: Core i7-12700H
    kind: cpu
    vendor: intel
    architecture: x86
    units: 14
    clock: 4700 MHz
    peak:
      fp32: 1350 GFLOPS
      int8: 5400 GOPS
    bandwidth: 76.8 GB/s
    cache: 24576 KiB
    power: 45 W
    sources: ['https://github.com/felixsteinke/cpu-spec-dataset/blob/4c08d8873c33/dataset/intel-cpus.csv']
    unchecked: [fp32, int8, bandwidth]
    notes: "6 P-cores x 32 FLOP/cycle at 4700 + 8 E-cores x 16 at 3500: max turbo, not sustained."
calibrations:
  i7-12700h:
    onnxruntime:
      model: 2
      threads: 14
      timed_on:
      - {cores: 14, threads: 14, models: 3}
      rows: 12
      held_out_error: 6.1%
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, depthwise-conv, layer-norm, softmax, pool, reduce, gather, batch-norm, elementwise, copy]
      sorts:
        convolutional: [fp32]
        dense: [fp32]
      most_weights: 438 MB
      least_macs: 300774272
      most_macs: 8.93937254e+10
      least_batch: 1
      most_batch: 8
      spread:
        calibrated: 1.168
      coefficients:
        host: 0.6002
        conv_call: 6.229
        matmul_call: 0.9623
        batch_norm_call: 1.473
        view_call: 0.6298
        request: 0.5147
        launch: 3.659
        contraction_launch: 1.229
        memory: 1.28
        streaming: 1.047
        cache: 0.6529
        nominal_rate: 1.586
        issue: 1.772
        thread_slope: 1.163
        many_thread_slope: 1.265
        other_thread_slope: 1.037
        contraction: 0.7231
        fp32: 1.118
        matmul: 1.223
        batched_matmul: 0.981
        padding_slope: 1.824
        tile_start: 0.5235
        matmul_memory: 0.5605
        matrix_packing: 0.347
        pointwise_conv: 1.084
        stem_conv: 0.9855
        unfolded_conv: 1.263
        unfold: 0.6211
        inside_slope: 1.588
        conv_edge: 1.637
        conv_output: 0.2874
        conv_memory: 1.495
        depthwise: 2.135
        depthwise_output: 0.1934
        depthwise_memory: 0.9339
        elementwise: 0.3661
        arithmetic: 0.5364
        reorder: 0.869
        strided: 0.2987
        run: 22.62
        transposed: 1.821
        batch_norm: 0.4325
        layer_norm: 2.747
        softmax: 0.9862
        reduce: 0.5549
        pool_nhwc: 0.1012
        norm_row: 51.35
        elementwise_memory: 0.6705
