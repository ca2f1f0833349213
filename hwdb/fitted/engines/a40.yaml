# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/a40:
    any:
      factors:
        memory: 0.9624
        streaming: 0.9738
        contraction: 1.044
        half: 1.044
        attention: 1.026
        packed_matmul: 1.02
        narrow_streaming: 0.997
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
        calibrated: 1.274
      factors:
        launch: 0.9664
        contraction_launch: 0.9547
        memory: 0.9958
        streaming: 0.9905
        contraction: 1.011
        half: 1.011
        matmul: 1.004
        attention: 1.06
        graph_launch: 0.9486
        packed_matmul: 1.045
        narrow_streaming: 0.9933
        prefill_attention: 1.06
