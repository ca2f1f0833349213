version: 1
calibrations:
  engines/rtx-4000-ada:
    any:
      factors:
        energy: 0.9943
        matmul: 0.9755
        attention: 1.027
        packed_matmul: 0.9967
        prefill_attention: 1.028
    llama.cpp:
      timed_on:
      - {models: 1}
      rows: 16
      precisions: [fp16, q4_k_m]
      kernels: [matmul, attention, layer-norm, gather, elementwise, copy]
      sorts:
        decoding: [fp16, q4_k_m]
      most_weights: 16061 MB
      least_macs: 7.50518272e+09
      most_macs: 9.65240422e+09
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.2
      factors:
        energy: 0.9943
        matmul: 0.9457
        attention: 1.062
        packed_matmul: 0.9927
        narrow_streaming: 0.9963
        prefill_attention: 1.064
