version: 1
calibrations:
  engines/a100-sxm-40:
    any:
      factors:
        launch: 0.988
        memory: 0.9881
        streaming: 0.9876
        energy: 0.9855
        contraction: 1.012
        half: 1.01
        matmul: 0.9974
        short_streaming: 0.9975
        experts_memory: 1.01
        decode_memory: 1.002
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
        contraction_launch: 0.9953
        streaming: 1.003
        energy: 0.9801
        contraction: 0.9975
        half: 0.9976
        matmul: 0.9867
        parallel_step: 1.024
        experts_memory: 0.9214
        decode_memory: 1.004
        exchange: 1.006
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
        calibrated: 1.2
      factors:
        launch: 0.9738
        contraction_launch: 0.9636
        streaming: 0.9925
        energy: 1.006
        contraction: 1.006
        half: 1.005
        matmul: 1.008
        graph_launch: 0.9568
        parallel_step: 1.023
        short_streaming: 0.9961
        experts: 1.01
        experts_memory: 1.109
