# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/h100-pcie:
    any:
      factors:
        launch: 1.027
        memory: 1.04
        streaming: 1.026
        energy: 1.004
        contraction: 1.164
        half: 1.157
        matmul: 1.063
        packed_matmul: 1.025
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
        launch: 1.061
        contraction_launch: 1.085
        memory: 1.004
        streaming: 1.009
        energy: 1.004
        contraction: 1.039
        half: 1.037
        matmul: 1.147
        attention: 1.065
        graph_launch: 1.055
        packed_matmul: 1.058
        narrow_streaming: 1.003
        short_streaming: 1.005
        prefill_attention: 1.068
