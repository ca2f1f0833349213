version: 1
calibrations:
  engines/a100-sxm-40:
    any:
      factors:
        launch: 0.9905
        memory: 0.9813
        streaming: 0.9753
        energy: 0.987
        contraction: 1.016
        half: 1.014
        short_streaming: 0.9962
        experts_memory: 1.014
        decode_memory: 1.019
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
        calibrated: 1.2
      factors:
        launch: 1.009
        contraction_launch: 1.005
        energy: 0.9875
        contraction: 0.9978
        half: 0.9978
        matmul: 0.9864
        graph_launch: 1.014
        parallel_step: 1.032
        short_streaming: 0.9979
        experts_memory: 0.9132
        decode_memory: 1.008
        exchange: 1.007
        link: 1.023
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
        calibrated: 1.2
      factors:
        launch: 0.9699
        contraction_launch: 0.9723
        streaming: 0.9895
        contraction: 1.006
        half: 1.006
        matmul: 1.013
        graph_launch: 0.9513
        short_streaming: 0.9936
        experts: 1.012
        experts_memory: 1.131
        decode_memory: 1.035
