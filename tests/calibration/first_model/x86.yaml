version: 1
devices:
  xeon-8488c:
    name: "Xeon Platinum 8488C (Sapphire Rapids; c7i)"
    kind: cpu
    vendor: intel
    architecture: x86
    units: 48
    clock: 3200 MHz
    peak:
      fp32: 9830 GFLOPS
      bf16: 157000 GFLOPS
      int8: 315000 GOPS
    bandwidth: 307.2 GB/s
    cache: 107520 KiB
    power: 385 W
    sources: ["https://github.com/aws/karpenter-provider-aws/blob/1d927085dd81/website/content/en/docs/reference/instance-types.md"]
    unchecked: [units, fp32, bf16, int8, bandwidth, cache, power]
    notes: "64 FP32 FLOP/cycle/core; AMX 1024 BF16 and 2048 INT8."
calibrations:
  xeon-8488c:
    onnxruntime:
      threads: 2
      rows: 12
      held_out_error: 36.1%
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, depthwise-conv, layer-norm, softmax, pool, reduce, gather, batch-norm, elementwise, copy]
      least_macs: 300774272
      most_macs: 8.93937254e+10
      least_batch: 1
      most_batch: 8
      spread:
        calibrated: 1.443
      coefficients:
        host: 0.7889
        conv_call: 9.402
        batch_norm_call: 1.405
        view_call: 0.7148
        launch: 2.298
        contraction_launch: 1.926
        memory: 1.292
        cache: 1.286
        issue: 1.971
        thread_slope: 1.139
        other_thread_slope: 1.018
        contraction: 0.9111
        fp32: 1.405
        matmul: 0.8206
        batched_matmul: 0.9202
        padding_slope: 1.843
        tile_start: 0.6963
        matmul_memory: 0.672
        matrix_packing: 0.2225
        pointwise_conv: 1.651
        stem_conv: 0.8106
        unfolded_conv: 1.232
        unfold: 0.8488
        inside_slope: 1.713
        conv_edge: 1.421
        conv_output: 0.3813
        conv_memory: 1.305
        depthwise: 3.207
        depthwise_output: 0.1789
        depthwise_memory: 0.9585
        elementwise: 0.3425
        arithmetic: 0.4733
        reorder: 1.262
        strided: 0.2883
        transposed: 1.284
        batch_norm: 0.6647
        layer_norm: 2.502
        softmax: 0.7114
        reduce: 1.053
        pool_nhwc: 0.09687
        norm_row: 58.85
        elementwise_memory: 0.9481
