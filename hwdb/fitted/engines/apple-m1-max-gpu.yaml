# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/apple-m1-max-gpu:
    any:
      factors:
        memory: 1.043
        streaming: 1.03
        contraction: 1.005
        half: 0.9976
        packed_matmul: 1.003
        narrow_streaming: 1.009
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
        calibrated: 1.253
      factors:
        memory: 1.005
        streaming: 1.011
        matmul: 0.996
        packed_matmul: 1.006
        narrow_streaming: 1.019
