# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/rtx-4090:
    any:
      factors:
        memory: 1.006
        streaming: 1.003
        contraction: 0.9947
        half: 0.996
        matmul: 0.9774
        attention: 1.024
        packed_matmul: 1.012
        narrow_streaming: 1.003
        prefill_attention: 1.024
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
        calibrated: 1.274
      factors:
        launch: 1.014
        matmul: 0.9499
        tail: 0.9932
        attention: 1.054
        graph_launch: 1.03
        packed_matmul: 1.027
        narrow_streaming: 1.008
        prefill_attention: 1.055
