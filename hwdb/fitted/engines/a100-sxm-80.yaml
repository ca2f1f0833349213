version: 1
calibrations:
  engines/a100-sxm-80:
    any:
      factors:
        launch: 1.077
        memory: 0.9824
        energy: 0.9558
        contraction: 1.009
        half: 1.014
        attention: 0.9971
        packed_matmul: 1.004
        narrow_streaming: 0.9959
        prefill_attention: 0.9966
        decode_memory: 0.9741
        few_heads_slope: 0.9963
        exchange: 0.989
        link: 0.9939
        link_ramp: 1.009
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
        calibrated: 1.2
      factors:
        launch: 1.055
        contraction_launch: 1.198
        memory: 0.9905
        streaming: 0.9818
        energy: 0.9501
        contraction: 0.9802
        half: 0.9818
        matmul: 0.9375
        attention: 0.9538
        graph_launch: 1.086
        packed_matmul: 0.9435
        narrow_streaming: 0.9904
        short_streaming: 0.9938
        prefill_attention: 0.9517
        decode_launch: 1.005
        decode_memory: 0.9522
        few_heads_slope: 0.9904
        exchange: 0.9258
        exchange_slope: 0.997
        link: 0.9594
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
        calibrated: 1.2
      factors:
        launch: 1.022
        energy: 0.9856
        graph_launch: 1.013
        decode_memory: 0.9857
        exchange: 1.015
        exchange_slope: 1.004
        link: 1.044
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
        calibrated: 1.2
      factors:
        launch: 1.055
        contraction_launch: 1.077
        memory: 1.007
        streaming: 1.016
        energy: 1.021
        contraction: 1.021
        half: 1.021
        matmul: 1.069
        attention: 1.04
        graph_launch: 1.044
        packed_matmul: 1.069
        short_streaming: 1.007
        prefill_attention: 1.041
    sglang:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.04
        graph_launch: 1.063
        exchange: 1.039
        exchange_slope: 1.003
        link: 0.9848
