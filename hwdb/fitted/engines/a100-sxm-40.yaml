# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/a100-sxm-40:
    any:
      factors:
        launch: 1.005
        memory: 0.994
        streaming: 0.9822
        contraction: 1.021
        half: 1.019
        matmul: 1.007
        experts_memory: 1.017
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
        calibrated: 1.188
      factors:
        launch: 1.007
        contraction_launch: 1.006
        energy: 0.9962
        matmul: 0.9972
        graph_launch: 1.011
        experts_memory: 0.9592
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
        calibrated: 1.253
      factors:
        launch: 1.005
        streaming: 0.9953
        energy: 1.004
        contraction: 1.006
        half: 1.005
        matmul: 1.019
        graph_launch: 1.006
        experts_memory: 1.083
        decode_memory: 1.039
