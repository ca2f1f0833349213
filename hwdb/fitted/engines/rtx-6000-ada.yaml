version: 1
calibrations:
  engines/rtx-6000-ada:
    any:
      factors:
        memory: 1.004
        contraction: 1.088
        half: 1.087
        matmul: 1.032
        attention: 1.023
        packed_matmul: 1.004
        width_slope: 0.9966
        prefill_attention: 1.023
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
        launch: 0.9922
        contraction_launch: 0.9902
        contraction: 1.021
        half: 1.021
        matmul: 1.074
        attention: 1.051
        graph_launch: 0.9902
        packed_matmul: 1.008
        width_slope: 0.9924
        bandwidth_slope: 0.9978
        prefill_attention: 1.052
