version: 1
calibrations:
  engines/rtx-3090:
    any:
      factors:
        launch: 1.005
        memory: 1.012
        streaming: 1.007
        contraction: 1.018
        half: 1.018
        attention: 1.011
        packed_matmul: 0.9831
        prefill_attention: 1.012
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
        launch: 1.01
        contraction_launch: 1.014
        streaming: 1.002
        contraction: 1.005
        half: 1.004
        attention: 1.026
        graph_launch: 1.016
        packed_matmul: 0.9625
        prefill_attention: 1.026
