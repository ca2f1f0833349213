# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/a100-sxm-80:
    any:
      factors:
        launch: 1.004
        memory: 1.003
        streaming: 1.01
        cache: 1.013
        energy: 0.9805
        lone_energy: 0.9939
        matmul: 1.002
        matmul_memory: 1.008
        attention_memory: 0.9927
        packed_matmul: 1.009
        prefill_attention: 0.9979
        decode_memory: 0.9882
        exchange: 0.9923
        link: 1.009
        link_ramp: 1.011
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
        calibrated: 1.29
      factors:
        launch: 0.9506
        contraction_launch: 0.9906
        cache: 1.003
        energy: 0.9846
        lone_energy: 0.9468
        contraction: 0.9939
        half: 0.9941
        matmul: 0.979
        tail: 0.9969
        matmul_memory: 1.016
        unpack: 0.9951
        attention: 0.9903
        attention_memory: 0.9835
        graph_launch: 0.9233
        packed_matmul: 0.9865
        narrow_streaming: 0.9971
        short_streaming: 1.004
        prefill_attention: 0.9886
        decode_memory: 0.996
        exchange: 0.9483
        exchange_slope: 0.9978
        link: 0.9869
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
        calibrated: 1.179
      factors:
        launch: 1.006
        energy: 0.9954
        matmul: 0.9935
        decode_memory: 0.9749
        exchange: 1.012
        exchange_slope: 1.003
        link: 1.033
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
        calibrated: 1.253
      factors:
        launch: 1.025
        contraction_launch: 1.03
        memory: 1.002
        streaming: 1.005
        contraction: 1.007
        half: 1.007
        matmul: 1.033
        graph_launch: 1.028
        packed_matmul: 1.033
        prefill_attention: 1.007
    sglang:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.029
        graph_launch: 1.046
        exchange: 1.025
