version: 1
calibrations:
  engines/rtx-3080-ti:
    any:
      factors:
        matmul: 0.9949
        attention: 1.005
        packed_matmul: 0.9949
        prefill_attention: 1.005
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
        launch: 0.9968
        contraction_launch: 0.9959
        matmul: 0.9886
        attention: 1.011
        graph_launch: 0.9957
        packed_matmul: 0.9886
        prefill_attention: 1.011
