# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/rtx-6000-ada:
    any:
      factors:
        energy: 1.003
        contraction: 1.066
        half: 1.065
        matmul: 1.034
        packed_matmul: 1.007
        width_slope: 0.9976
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
        energy: 1.003
        contraction: 1.016
        half: 1.016
        matmul: 1.078
        packed_matmul: 1.015
        width_slope: 0.9946
