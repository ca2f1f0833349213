version: 1
calibrations:
  engines/rtx-4070-ti:
    any:
      factors:
        memory: 0.9879
        streaming: 0.9916
        matmul: 0.9837
        attention: 1.018
        packed_matmul: 0.9837
        narrow_streaming: 0.9977
        bandwidth_slope: 1.003
        prefill_attention: 1.018
    llama.cpp:
      timed_on:
      - {models: 1}
      rows: 8
      precisions: [q4_k_m]
      kernels: [matmul, attention, layer-norm, gather, elementwise, copy]
      sorts:
        decoding: [q4_k_m]
      most_weights: 4912 MB
      least_macs: 7.50518272e+09
      most_macs: 9.65240422e+09
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.2
      factors:
        streaming: 0.997
        matmul: 0.9637
        attention: 1.041
        packed_matmul: 0.9637
        narrow_streaming: 0.9949
        bandwidth_slope: 1.006
        prefill_attention: 1.041
