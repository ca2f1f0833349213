version: 1
calibrations:
  engines/rtx-4000-ada:
    any:
      factors:
        memory: 0.9946
        streaming: 0.9965
        energy: 0.9862
        contraction: 0.9932
        half: 0.9947
        matmul: 0.9763
        attention: 1.022
        packed_matmul: 1.005
        narrow_streaming: 0.9978
        prefill_attention: 1.022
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
        energy: 0.9862
        matmul: 0.9474
        attention: 1.05
        packed_matmul: 1.011
        narrow_streaming: 0.9951
        prefill_attention: 1.051
