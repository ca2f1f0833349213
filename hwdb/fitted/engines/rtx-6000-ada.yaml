# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/rtx-6000-ada:
    any:
      factors:
        memory: 0.9952
        streaming: 0.9952
        contraction: 1.082
        half: 1.081
        matmul: 1.036
        attention: 1.015
        packed_matmul: 1.014
        prefill_attention: 1.016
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
        launch: 0.9909
        contraction: 1.02
        half: 1.02
        matmul: 1.084
        tail: 0.9969
        attention: 1.035
        graph_launch: 0.9902
        packed_matmul: 1.032
        narrow_streaming: 0.9968
        prefill_attention: 1.035
