version: 1
devices:
  t4:
    name: "Tesla T4"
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
    bandwidth: 320 GB/s
    cache: 4096 KiB
    power: 70 W
    process: 12 nm
    inline_ecc: true
    sources: ["https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json"]
    unchecked: [fp16_acc16, int8]
    notes: "RightNow-GPU-Database gives one FP16 figure; that it holds with FP32 accumulate is unchecked. Power-limited."
calibrations:
  t4:
    tensorrt:
      rows: 12
      held_out_error: 11.3%
      precisions: [fp32, fp16]
      kernels: [matmul, conv, pointwise-conv, depthwise-conv, attention, layer-norm, pool, reduce, gather]
      least_macs: 300774272
      most_macs: 3.57574902e+11
      least_batch: 1
      most_batch: 32
      spread:
        calibrated: 1.215
      coefficients:
        host: 0.867
        conv_call: 1.334
        request: 0.8903
        launch: 4.507
        contraction_launch: 1.415
        conv_launch: 2.792
        memory: 1.13
        streaming: 1.035
        cache: 1.868
        issue: 1.594
        energy: 0.8964
        fp32_energy: 1.046
        byte_energy: 0.7351
        process_slope: 1.837
        byte_process_slope: 1.217
        contraction: 1.178
        fp32: 1.387
        half: 1.024
        matmul: 1.025
        padding_slope: 1.778
        tile_start: 1.323
        feed: 0.1124
        tail: 1.31
        tail_slope: 0.7745
        matmul_memory: 0.9752
        conv: 0.9612
        pointwise_conv: 1.404
        stem_conv: 1.934
        winograd: 0.4011
        conv_memory: 2.017
        stem_memory: 1.562
        depthwise_nhwc: 1.983
        depthwise_nhwc_strided: 1.376
        depthwise_nhwc_output: 10.12
        depthwise_memory: 1.475
        attention: 2.568
        attention_score: 4.383
        attention_tail: 0.4015
        attention_memory: 1.098
        layer_norm: 8.599
        reduce_across: 14.47
        pool_nhwc: 14.08
        norm_row: 5734
        norm_memory: 0.68
        pool_memory: 1.175
