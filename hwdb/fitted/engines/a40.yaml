version: 1
calibrations:
  engines/a40:
    any:
      factors:
        memory: 0.9669
        streaming: 0.9769
        energy: 0.9946
        contraction: 1.045
        half: 1.045
        attention: 1.027
        packed_matmul: 1.017
        narrow_streaming: 0.9967
        prefill_attention: 1.027
    llama.cpp:
      timed_on:
      - {models: 2}
      rows: 20
      precisions: [fp16, q4_k_m]
      kernels: [matmul, attention, layer-norm, gather, elementwise, copy]
      sorts:
        decoding: [fp16, q4_k_m]
      most_weights: 42500 MB
      least_macs: 7.50518272e+09
      most_macs: 6.95043359e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.2
      factors:
        launch: 0.9694
        contraction_launch: 0.9585
        memory: 0.9963
        streaming: 0.9916
        energy: 0.9946
        contraction: 1.011
        half: 1.011
        matmul: 1.004
        attention: 1.061
        graph_launch: 0.9531
        packed_matmul: 1.039
        narrow_streaming: 0.9926
        prefill_attention: 1.062
