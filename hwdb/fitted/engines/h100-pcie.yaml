# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/h100-pcie:
    any:
      factors:
        launch: 1.022
        memory: 1.029
        streaming: 1.019
        energy: 1.009
        contraction: 1.107
        half: 1.102
        matmul: 1.058
        packed_matmul: 1.029
        narrow_streaming: 1.002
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
        launch: 1.051
        contraction_launch: 1.063
        memory: 1.003
        streaming: 1.007
        energy: 1.009
        contraction: 1.026
        half: 1.025
        matmul: 1.135
        graph_launch: 1.052
        packed_matmul: 1.065
        narrow_streaming: 1.005
