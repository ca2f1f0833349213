version: 1
calibrations:
  engines/a40:
    any:
      factors:
        memory: 0.9877
        streaming: 0.9911
        contraction: 1.038
        half: 1.038
        attention: 1.026
        packed_matmul: 1.013
        bandwidth_slope: 1.002
        prefill_attention: 1.026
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
        launch: 0.9783
        contraction_launch: 0.9729
        streaming: 0.9968
        contraction: 1.009
        half: 1.009
        matmul: 0.9976
        attention: 1.058
        graph_launch: 0.9671
        packed_matmul: 1.03
        width_slope: 0.9966
        bandwidth_slope: 1.005
        prefill_attention: 1.059
