version: 1
calibrations:
  engines/rtx-4070-ti:
    any:
      factors:
        memory: 0.9767
        streaming: 0.9843
        matmul: 0.9826
        packed_matmul: 0.9826
        narrow_streaming: 0.9957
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
        memory: 0.9974
        streaming: 0.9943
        matmul: 0.9613
        attention: 1.04
        graph_launch: 0.9689
        packed_matmul: 0.9613
        narrow_streaming: 0.9904
        prefill_attention: 1.041
