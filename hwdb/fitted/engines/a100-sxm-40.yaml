# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/a100-sxm-40:
    any:
      factors:
        launch: 0.9814
        memory: 0.9853
        streaming: 0.987
        energy: 0.9879
        contraction: 1.016
        half: 1.014
        short_streaming: 0.997
        experts_memory: 1.009
        exchange: 1.003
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
        calibrated: 1.192
      factors:
        launch: 0.9881
        contraction_launch: 0.9813
        streaming: 1.003
        energy: 0.9894
        contraction: 0.9973
        half: 0.9973
        matmul: 0.9863
        graph_launch: 0.9813
        parallel_step: 1.017
        short_streaming: 0.9973
        experts_memory: 0.918
        decode_memory: 0.9968
        exchange: 1.005
        link: 1.021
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
        calibrated: 1.235
      factors:
        launch: 0.9702
        contraction_launch: 0.9593
        streaming: 0.9928
        contraction: 1.007
        half: 1.006
        matmul: 1.012
        graph_launch: 0.9509
        parallel_step: 1.019
        short_streaming: 0.996
        experts: 1.011
        experts_memory: 1.11
