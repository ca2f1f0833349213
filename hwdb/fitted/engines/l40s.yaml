# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/l40s:
    any:
      factors:
        launch: 1.006
        memory: 0.997
        energy: 0.9969
        contraction: 1.027
        half: 1.05
        fp8: 0.9788
        matmul: 0.9948
        attention: 1.024
        packed_matmul: 1.009
        prefill_attention: 1.024
        decode_memory: 0.9951
        narrow_cache: 0.9923
        exchange: 1.007
        exchange_slope: 0.9966
        link: 0.9942
        link_ramp: 0.9973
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
        calibrated: 1.242
      factors:
        launch: 1.018
        streaming: 1.003
        contraction: 0.9909
        fp8: 0.9947
        matmul: 0.9695
        attention: 0.9812
        graph_launch: 1.021
        narrow_streaming: 1.003
        prefill_attention: 0.9811
        decode_memory: 0.9827
        narrow_cache: 0.9827
        exchange: 1.036
        link: 0.8767
        link_ramp: 1.025
        pcie_slope: 0.9838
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
        launch: 0.9895
        streaming: 0.9966
        contraction: 1.016
        half: 1.016
        matmul: 1.019
        attention: 1.075
        graph_launch: 0.9849
        packed_matmul: 1.019
        narrow_streaming: 0.9941
        short_streaming: 0.9979
        prefill_attention: 1.075
    sglang:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.009
        graph_launch: 1.015
        exchange: 1.029
        link: 1.082
        pcie_slope: 1.017
    vllm:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.9967
        graph_launch: 0.9948
        exchange: 0.9531
        exchange_slope: 0.9944
        link: 1.041
        link_ramp: 0.9678
        pcie_slope: 1.006
