version: 1
devices:
  rpi5:
    name: "Raspberry Pi 5 (Cortex-A76)"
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
    sources: ["https://github.com/raspberrypi/documentation/blob/07b21c318691/documentation/asciidoc/computers/processors/bcm2712.adoc"]
    unchecked: [fp32, fp16_acc16, int8, memory]
    notes: "16 FP32 FLOP/cycle/core."
calibrations:
  rpi5:
    onnxruntime:
      threads: 4
      rows: 12
      held_out_error: 34.2%
      precisions: [fp32]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, depthwise-conv, layer-norm, softmax, pool, reduce, gather, batch-norm, elementwise, copy]
      least_macs: 300774272
      most_macs: 4.46968627e+10
      least_batch: 1
      most_batch: 4
      spread:
        calibrated: 1.452
      coefficients:
        host: 0.7943
        conv_call: 9.516
        launch: 2.248
        contraction_launch: 1.956
        memory: 1.296
        streaming: 0.9571
        cache: 1.198
        issue: 1.797
        thread_slope: 1.139
        other_thread_slope: 1.018
        contraction: 0.925
        fp32: 1.4
        matmul: 0.8542
        batched_matmul: 0.937
        padding_slope: 1.837
        tile_start: 0.6917
        matmul_memory: 0.6817
        matrix_packing: 0.2122
        pointwise_conv: 1.556
        stem_conv: 0.821
        unfolded_conv: 1.162
        unfold: 0.7337
        inside_slope: 1.712
        conv_edge: 1.438
        conv_output: 0.3092
        conv_memory: 1.3
        depthwise: 3.254
        depthwise_output: 0.1736
        depthwise_memory: 0.9186
        elementwise: 0.3512
        arithmetic: 0.5065
        reorder: 1.238
        strided: 0.2899
        transposed: 1.313
        batch_norm: 0.6561
        layer_norm: 2.656
        softmax: 0.7257
        reduce: 1.035
        norm_row: 59.09
        elementwise_memory: 0.9278
