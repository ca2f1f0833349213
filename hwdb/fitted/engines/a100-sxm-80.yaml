version: 1
calibrations:
  engines/a100-sxm-80:
    any:
      factors:
        launch: 1.027
        streaming: 1.011
        cache: 1.013
        issue: 0.9883
        energy: 0.9753
        lone_energy: 0.994
        contraction: 1.011
        half: 1.012
        matmul: 1.006
        tail: 1.003
        matmul_memory: 1.004
        attention_memory: 0.9914
        narrow_streaming: 0.9926
        short_streaming: 1.005
        prefill_attention: 0.9979
        decode_memory: 0.9792
        exchange: 0.9892
        link: 0.9974
        link_ramp: 1.008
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
        launch: 0.9698
        contraction_launch: 0.9936
        memory: 0.9943
        streaming: 0.9897
        energy: 0.9802
        lone_energy: 0.9475
        contraction: 0.9864
        half: 0.9867
        matmul: 0.973
        tail: 0.9876
        matmul_memory: 1.007
        attention: 0.9635
        attention_score: 0.9959
        attention_memory: 0.9795
        graph_launch: 0.9529
        packed_matmul: 0.963
        narrow_streaming: 0.9908
        short_streaming: 1.004
        prefill_attention: 0.9596
        decode_launch: 1.044
        decode_memory: 0.9827
        few_heads_slope: 1.002
        exchange: 0.9438
        exchange_slope: 0.9976
        link: 0.9692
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
        launch: 1.017
        energy: 0.9952
        contraction: 1.002
        half: 1.003
        matmul: 1.005
        graph_launch: 0.9968
        decode_memory: 0.9637
        exchange: 1.01
        exchange_slope: 1.003
        link: 1.045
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
        launch: 1.045
        contraction_launch: 1.058
        memory: 1.006
        streaming: 1.013
        contraction: 1.014
        half: 1.014
        matmul: 1.037
        attention: 1.034
        graph_launch: 1.038
        packed_matmul: 1.037
        narrow_streaming: 0.9926
        short_streaming: 1.006
        prefill_attention: 1.036
    sglang:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.03
        graph_launch: 1.047
        exchange: 1.024
        link: 0.9819
