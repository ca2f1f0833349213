version: 1
calibrations:
  engines/rtx-6000-ada:
    any:
      factors:
        launch: 0.9905
        memory: 0.9935
        streaming: 0.9944
        energy: 1.004
        contraction: 1.083
        half: 1.082
        matmul: 1.036
        packed_matmul: 1.013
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
        launch: 0.9787
        contraction_launch: 0.971
        streaming: 0.998
        energy: 1.004
        contraction: 1.02
        half: 1.02
        matmul: 1.083
        attention: 1.037
        graph_launch: 0.9718
        packed_matmul: 1.031
        narrow_streaming: 0.9967
        prefill_attention: 1.038
