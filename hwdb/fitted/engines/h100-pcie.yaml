version: 1
calibrations:
  engines/h100-pcie:
    any:
      factors:
        launch: 1.032
        memory: 1.045
        streaming: 1.03
        energy: 1.108
        contraction: 1.156
        half: 1.147
        matmul: 1.061
        packed_matmul: 1.021
        narrow_streaming: 1.002
    llama.cpp:
      timed_on:
      - {models: 2}
      rows: 24
      precisions: [fp16, q4_k_m]
      kernels: [matmul, attention, layer-norm, gather, elementwise, copy]
      sorts:
        decoding: [fp16, q4_k_m]
      most_weights: 42500 MB
      least_macs: 7.50518272e+09
      most_macs: 8.02404434e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.2
      factors:
        launch: 1.073
        contraction_launch: 1.103
        memory: 1.005
        streaming: 1.011
        energy: 1.108
        contraction: 1.037
        half: 1.035
        matmul: 1.142
        graph_launch: 1.069
        packed_matmul: 1.049
        narrow_streaming: 1.005
        short_streaming: 1.005
        prefill_attention: 1.059
