version: 1
devices:
  rtx-4090:
    name: GeForce RTX 4090
    kind: gpu
    vendor: nvidia
    architecture: ada
    units: 128
    clock: 2520 MHz
    peak:
      fp32: 82580 GFLOPS
      tf32: 82580 GFLOPS
      fp16: 165200 GFLOPS
      fp16_acc16: 330300 GFLOPS
      bf16: 165200 GFLOPS
      fp8: 330300 GFLOPS
      int8: 660600 GOPS
    memory: 24576 MiB
    bandwidth: 1008 GB/s
    cache: 73728 KiB
    power: 450 W
    process: 5 nm
    inline_ecc: false
    host_clock: 5400 MHz
    sources: ['https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json', 'https://hmc-tech.com/gpus/nvidia-geforce-rtx-4090-vs-nvidia-rtx-pro-5000-blackwell']
    unchecked: [host_clock]
    notes: 'GeForce: FP32 accumulate runs at half rate (FP8 too).'
calibrations:
  rtx-4090:
    torch-eager:
      model: 2
      timed_on:
      - {models: 3}
      rows: 12
      held_out_error: 5.6%
      precisions: [fp32, fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, depthwise-conv, layer-norm, softmax, pool, reduce, gather, batch-norm, elementwise, copy]
      sorts:
        convolutional: [fp32, fp16]
        dense: [fp32, fp16]
      most_weights: 438 MB
      least_macs: 300774272
      most_macs: 3.57574902e+11
      least_batch: 1
      most_batch: 32
      spread:
        calibrated: 1.155
      coefficients:
        host: 1.15
        conv_call: 0.9552
        matmul_call: 3.263
        batch_norm_call: 3.708
        view_call: 0.2544
        request: 1.165
        host_slope: 1.852
        launch: 2.34
        contraction_launch: 1.144
        conv_launch: 2.239
        memory: 0.9835
        cache: 2.912
        issue: 1.714
        energy: 1.266
        contraction: 1.047
        fp32: 1.147
        tf32: 1.417
        half: 1.134
        matmul: 1.071
        batched_matmul: 1.137
        tile_start: 1.282
        feed: 0.1106
        tail: 1.411
        tail_slope: 0.8321
        matmul_memory: 1.622
        batched_memory: 1.491
        conv: 1.409
        pointwise_conv: 1.288
        stem_conv: 2.371
        conv_memory: 1.093
        stem_memory: 1.678
        conv_layout: 0.9047
        pointwise_layout: 0.23
        pointwise_odd_layout: 0.5743
        depthwise: 3.643
        depthwise_output: 11.48
        depthwise_memory: 1.177
        elementwise: 4.625
        arithmetic: 2.466
        strided: 30.23
        transposed: 24.63
        batch_norm: 13.13
        layer_norm: 7.769
        softmax: 48.13
        pool: 18.41
        gather: 313.8
        norm_row: 11200
        reduce_row: 1941
        plane: 1848
        elementwise_memory: 0.9773
        batch_norm_memory: 1.122
