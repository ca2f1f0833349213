version: 1
calibrations:
  engines/rtx-3090:
    any:
      factors:
        memory: 1.002
        contraction: 0.9969
        half: 0.9966
        matmul: 0.9911
        attention: 1.007
        packed_matmul: 0.9778
        prefill_attention: 1.007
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
        contraction_launch: 1.002
        matmul: 0.9802
        attention: 1.016
        graph_launch: 1.004
        packed_matmul: 0.9508
        prefill_attention: 1.016
