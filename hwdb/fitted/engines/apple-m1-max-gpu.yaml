version: 1
calibrations:
  engines/apple-m1-max-gpu:
    any:
      factors:
        memory: 1.121
        streaming: 1.082
        contraction: 0.9624
        half: 0.9432
        matmul: 0.9841
        attention: 0.9807
        packed_matmul: 1.008
        narrow_streaming: 1.029
        prefill_attention: 0.9806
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
        memory: 1.013
        streaming: 1.029
        contraction: 0.9905
        half: 0.9855
        matmul: 0.9646
        attention: 0.9572
        graph_launch: 1.061
        packed_matmul: 1.018
        narrow_streaming: 1.067
        prefill_attention: 0.957
