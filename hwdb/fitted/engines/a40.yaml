# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/a40:
    any:
      factors:
        memory: 0.9845
        streaming: 0.9893
        contraction: 1.026
        half: 1.026
        matmul: 1.011
        packed_matmul: 1.004
        bandwidth_slope: 1.003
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
        calibrated: 1.253
      factors:
        streaming: 0.9961
        contraction: 1.006
        half: 1.006
        matmul: 1.024
        attention: 1.012
        packed_matmul: 1.009
        narrow_streaming: 0.9968
        width_slope: 0.9978
        bandwidth_slope: 1.006
        prefill_attention: 1.012
