# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/a100-sxm-80:
    any:
      factors:
        launch: 1.06
        memory: 0.9784
        streaming: 0.9948
        energy: 0.9844
        contraction: 1.014
        half: 1.018
        matmul: 1.003
        attention: 0.9973
        packed_matmul: 1.006
        narrow_streaming: 0.995
        prefill_attention: 0.9967
        decode_memory: 0.9756
        few_heads_slope: 0.9961
        exchange: 0.9811
        link: 0.9945
        link_ramp: 1.007
    vllm:
      timed_on:
      - {models: 5}
      rows: 71
      precisions: [bf16, int8, int4]
      kernels: [matmul, attention, layer-norm, gather, elementwise, copy, sequential]
      sorts:
        decoding: [bf16, int8, int4]
      most_weights: 41465 MB
      least_macs: 494047232
      most_macs: 1.20287003e+11
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.202
      factors:
        launch: 1.036
        contraction_launch: 1.176
        memory: 0.9896
        streaming: 0.98
        contraction: 0.9792
        half: 0.9807
        matmul: 0.9336
        unpack: 0.9952
        attention: 0.9529
        graph_launch: 1.057
        packed_matmul: 0.9413
        narrow_streaming: 0.9889
        short_streaming: 0.9928
        prefill_attention: 0.9508
        decode_launch: 1.005
        decode_memory: 0.951
        few_heads_slope: 0.99
        exchange: 0.9258
        exchange_slope: 0.997
        link: 0.9606
    tensorrt-llm:
      timed_on:
      - {models: 3}
      rows: 24
      precisions: [fp16]
      kernels: [matmul, attention, layer-norm, gather, elementwise, copy, sequential]
      sorts:
        decoding: [fp16]
      most_weights: 34491 MB
      least_macs: 5.87317248e+09
      most_macs: 1.76338606e+13
      least_batch: 1
      most_batch: 1024
      spread:
        calibrated: 1.194
      factors:
        launch: 1.02
        streaming: 1.002
        energy: 0.9952
        half: 1.002
        graph_launch: 1.007
        decode_memory: 0.9909
        exchange: 1.008
        exchange_slope: 1.003
        link: 1.043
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
      most_macs: 8.02404434e+10
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.274
      factors:
        launch: 1.049
        contraction_launch: 1.068
        memory: 1.007
        streaming: 1.016
        contraction: 1.023
        half: 1.022
        matmul: 1.078
        attention: 1.041
        graph_launch: 1.033
        packed_matmul: 1.078
        short_streaming: 1.007
        prefill_attention: 1.042
    sglang:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.029
        graph_launch: 1.046
        exchange: 1.027
        exchange_slope: 1.002
        link: 0.9854
