# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/a100-sxm-40:
    any:
      factors:
        launch: 1.006
        memory: 0.994
        streaming: 0.9823
        contraction: 1.022
        half: 1.02
        matmul: 1.008
        experts_memory: 1.016
        decode_memory: 1.019
    tensorrt-llm:
      timed_on:
      - {models: 5}
      rows: 164
      precisions: [fp16]
      kernels: [matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        decoding: [fp16]
      most_weights: 35279 MB
      least_macs: 1.66022349e+09
      most_macs: 1.10480065e+12
      least_batch: 1
      most_batch: 64
      spread:
        calibrated: 1.187
      factors:
        launch: 1.009
        contraction_launch: 1.007
        energy: 0.9961
        matmul: 0.9973
        graph_launch: 1.014
        experts_memory: 0.9597
        decode_memory: 1.003
    vllm:
      timed_on:
      - {models: 5}
      rows: 142
      precisions: [fp16]
      kernels: [matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        decoding: [fp16]
      most_weights: 34491 MB
      least_macs: 1.66022349e+09
      most_macs: 5.51058145e+11
      least_batch: 1
      most_batch: 64
      spread:
        calibrated: 1.252
      factors:
        launch: 1.004
        streaming: 0.9951
        energy: 1.005
        contraction: 1.006
        half: 1.005
        matmul: 1.02
        graph_launch: 1.004
        experts_memory: 1.081
        decode_memory: 1.041
