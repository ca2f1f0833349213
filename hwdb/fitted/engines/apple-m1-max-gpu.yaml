version: 1
calibrations:
  engines/apple-m1-max-gpu:
    any:
      factors:
        memory: 1.069
        streaming: 1.047
        half: 0.9846
        attention: 0.9901
        packed_matmul: 1.018
        narrow_streaming: 1.022
        bandwidth_slope: 0.9977
        prefill_attention: 0.99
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
        memory: 1.007
        streaming: 1.017
        half: 0.9961
        matmul: 1.003
        attention: 0.9778
        graph_launch: 1.037
        packed_matmul: 1.04
        narrow_streaming: 1.051
        bandwidth_slope: 0.9948
        prefill_attention: 0.9776
