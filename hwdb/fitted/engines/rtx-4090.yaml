version: 1
calibrations:
  engines/rtx-4090:
    any:
      factors:
        memory: 1.007
        streaming: 1.004
        contraction: 1.005
        half: 1.006
        matmul: 0.9784
        attention: 1.028
        packed_matmul: 1.003
        narrow_streaming: 1.003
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
        launch: 1.013
        contraction_launch: 1.016
        matmul: 0.9521
        tail: 0.9948
        attention: 1.065
        graph_launch: 1.027
        packed_matmul: 1.007
        narrow_streaming: 1.007
        bandwidth_slope: 0.9965
        prefill_attention: 1.066
