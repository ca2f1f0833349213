version: 1
calibrations:
  engines/h100-pcie:
    any:
      factors:
        launch: 1.028
        memory: 1.045
        streaming: 1.03
        energy: 1.006
        contraction: 1.154
        half: 1.149
        matmul: 1.058
        packed_matmul: 1.007
        width_slope: 1.005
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
        launch: 1.065
        contraction_launch: 1.084
        memory: 1.005
        streaming: 1.011
        energy: 1.006
        contraction: 1.037
        half: 1.035
        matmul: 1.135
        attention: 1.066
        graph_launch: 1.06
        packed_matmul: 1.016
        narrow_streaming: 1.003
        short_streaming: 1.006
        width_slope: 1.011
        bandwidth_slope: 0.9971
        prefill_attention: 1.07
