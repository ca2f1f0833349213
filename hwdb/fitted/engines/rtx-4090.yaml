version: 1
calibrations:
  engines/rtx-4090:
    any:
      factors:
        launch: 1.004
        memory: 1.008
        streaming: 1.004
        energy: 0.9958
        contraction: 1.03
        half: 1.031
        matmul: 0.9923
        attention: 1.029
        packed_matmul: 1.015
        prefill_attention: 1.029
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
        energy: 0.9958
        contraction: 1.008
        half: 1.008
        matmul: 0.9828
        tail: 0.997
        attention: 1.067
        graph_launch: 1.021
        packed_matmul: 1.035
        narrow_streaming: 1.003
        prefill_attention: 1.067
