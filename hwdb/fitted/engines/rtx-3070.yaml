# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/rtx-3070:
    any:
      factors:
        memory: 0.9839
        streaming: 0.9893
        contraction: 0.9945
        half: 0.9947
        matmul: 0.9945
        packed_matmul: 0.9945
        narrow_streaming: 0.9971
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
        calibrated: 1.253
      factors:
        streaming: 0.9962
        matmul: 0.9876
        packed_matmul: 0.9876
        narrow_streaming: 0.9935
        bandwidth_slope: 1.004
        prefill_attention: 1.005
