version: 1
calibrations:
  engines/l40s:
    any:
      factors:
        memory: 0.99
        streaming: 0.9949
        energy: 0.9963
        contraction: 1.016
        half: 1.037
        fp8: 0.9808
        matmul: 0.9894
        attention: 1.023
        prefill_attention: 1.023
        decode_memory: 0.996
        narrow_cache: 0.9944
        exchange: 1.005
        exchange_slope: 0.9967
        link: 0.9959
        link_ramp: 0.9966
        pcie_slope: 1.003
    tensorrt-llm:
      timed_on:
      - {models: 3}
      rows: 19
      precisions: [fp8]
      kernels: [matmul, attention, layer-norm, gather, elementwise, copy, sequential]
      sorts:
        decoding: [fp8]
      most_weights: 34753 MB
      least_macs: 5.87317248e+09
      most_macs: 8.81693032e+12
      least_batch: 1
      most_batch: 512
      spread:
        calibrated: 1.2
      factors:
        launch: 1.022
        streaming: 1.004
        contraction: 0.9917
        fp8: 0.9952
        matmul: 0.9724
        attention: 0.9824
        graph_launch: 1.025
        narrow_streaming: 1.004
        prefill_attention: 0.9823
        decode_memory: 0.9875
        narrow_cache: 0.9875
        exchange: 1.034
        link: 0.8787
        link_ramp: 1.025
        pcie_slope: 0.9839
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
        launch: 0.974
        contraction_launch: 0.9646
        memory: 0.9976
        streaming: 0.9943
        energy: 0.9973
        contraction: 1.012
        half: 1.012
        matmul: 1.004
        attention: 1.072
        graph_launch: 0.9622
        packed_matmul: 1.004
        narrow_streaming: 0.9928
        prefill_attention: 1.072
    sglang:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.01
        graph_launch: 1.016
        exchange: 1.026
        link: 1.082
        pcie_slope: 1.017
    vllm:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.9951
        graph_launch: 0.9923
        exchange: 0.9527
        exchange_slope: 0.9946
        link: 1.042
        link_ramp: 0.9677
        pcie_slope: 1.006
