# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/apple-m1-max-gpu:
    any:
      factors:
        memory: 1.102
        streaming: 1.07
        contraction: 0.9571
        half: 0.9397
        matmul: 0.9826
        attention: 0.9799
        packed_matmul: 1.014
        narrow_streaming: 1.028
        prefill_attention: 0.9798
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
        calibrated: 1.274
      factors:
        memory: 1.011
        streaming: 1.024
        contraction: 0.9891
        half: 0.9846
        matmul: 0.9613
        attention: 0.9554
        graph_launch: 1.067
        packed_matmul: 1.031
        narrow_streaming: 1.064
        prefill_attention: 0.9551
