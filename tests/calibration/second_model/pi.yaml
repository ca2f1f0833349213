version: 1
devices:
  rpi5:
    name: Raspberry Pi 5 (Cortex-A76)
    kind: cpu
    vendor: broadcom
    architecture: arm
    units: 4
    clock: 2400 MHz
    peak:
      fp32: 154 GFLOPS
      fp16_acc16: 307 GFLOPS
      int8: 614 GOPS
    memory: 8192 MiB
    bandwidth: 17 GB/s
    cache: 2048 KiB
    sources: ['https://github.com/raspberrypi/documentation/blob/07b21c318691/documentation/asciidoc/computers/processors/bcm2712.adoc']
    unchecked: [fp32, fp16_acc16, int8, memory]
    notes: "16 FP32 FLOP/cycle/core."
calibrations:
  rpi5:
    torch-eager:
      model: 2
      threads: 4
      timed_on:
      - {cores: 4, threads: 4, models: 3}
      rows: 12
      held_out_error: 9.8%
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, depthwise-conv, layer-norm, softmax, pool, reduce, gather, batch-norm, elementwise, copy]
      sorts:
        convolutional: [fp32]
        dense: [fp32]
      most_weights: 438 MB
      least_macs: 300774272
      most_macs: 4.46968627e+10
      least_batch: 1
      most_batch: 4
      spread:
        calibrated: 1.173
      coefficients:
        host: 0.5818
        conv_call: 19.89
        batch_norm_call: 1.709
        view_call: 2.151
        launch: 3.629
        contraction_launch: 8.342
        memory: 1.291
        streaming: 1.039
        cache: 0.6489
        nominal_rate: 1.602
        issue: 2.047
        thread_slope: 1.174
        other_thread_slope: 1.01
        contraction: 0.76
        fp32: 1.13
        matmul: 1.358
        batched_matmul: 0.9806
        tile_start: 0.7116
        matmul_memory: 0.8296
        matrix_packing: 0.9098
        filter_packing: 1.698
        pointwise_packing: 0.59
        packing_memory: 0.8824
        reused_pages: 0.04638
        unfolded_conv: 2.378
        unfold: 0.6902
        group_call: 2146
        group_mac: 2.355
        conv_layout: 1.009
        pointwise_layout: 0.8061
        elementwise: 0.383
        arithmetic: 0.4251
        strided: 0.2081
        run: 6.704
        transposed: 1.023
        batch_norm: 0.4462
        layer_norm: 1.03
        softmax: 1.96
        pool: 0.2499
        norm_row: 37.33
        elementwise_memory: 0.6603
