version: 1
calibrations:
  engines/rtx-3070:
    any:
      factors:
        memory: 0.9682
        streaming: 0.9784
        matmul: 0.9899
        attention: 1.011
        packed_matmul: 0.9899
        narrow_streaming: 0.9941
        prefill_attention: 1.011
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
        memory: 0.9964
        streaming: 0.9922
        matmul: 0.9775
        attention: 1.026
        graph_launch: 0.9532
        packed_matmul: 0.9775
        narrow_streaming: 0.9868
        prefill_attention: 1.026
