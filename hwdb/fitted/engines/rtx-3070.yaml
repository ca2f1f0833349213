version: 1
calibrations:
  engines/rtx-3070:
    any:
      factors:
        memory: 0.9741
        streaming: 0.9823
        matmul: 0.9886
        attention: 1.011
        packed_matmul: 0.9886
        narrow_streaming: 0.9952
        bandwidth_slope: 1.003
        prefill_attention: 1.011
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
        launch: 0.9755
        memory: 0.9971
        streaming: 0.9936
        matmul: 0.9746
        attention: 1.025
        graph_launch: 0.963
        packed_matmul: 0.9746
        narrow_streaming: 0.9892
        bandwidth_slope: 1.007
        prefill_attention: 1.025
