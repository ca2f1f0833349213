version: 1
calibrations:
  engines/l40s:
    any:
      factors:
        launch: 1.018
        memory: 1.013
        streaming: 1.019
        cache: 1.027
        energy: 1.004
        lone_energy: 1.003
        contraction: 0.9757
        half: 0.9742
        fp8: 1.002
        matmul: 1.011
        tail: 0.9943
        matmul_memory: 1.018
        attention: 0.98
        attention_memory: 0.9833
        packed_matmul: 1.024
        bandwidth_slope: 0.9933
        prefill_attention: 0.9774
        decode_memory: 0.9936
        narrow_cache: 0.9897
        exchange: 1.009
        exchange_slope: 0.998
        link: 0.9934
        pcie_slope: 1.007
    vllm:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.02
        contraction_launch: 1.035
        streaming: 1.005
        energy: 1.007
        lone_energy: 1.024
        contraction: 0.9821
        half: 0.9747
        fp8: 1.008
        matmul: 1.01
        tail: 0.9863
        tail_slope: 0.9976
        matmul_memory: 1.042
        attention: 0.9037
        attention_memory: 0.9638
        graph_launch: 1.032
        narrow_streaming: 1.004
        width_slope: 1.006
        bandwidth_slope: 0.9874
        prefill_attention: 0.8971
        decode_memory: 1.003
        exchange: 0.9517
        exchange_slope: 0.9953
        link: 1.048
        link_ramp: 0.9673
        pcie_slope: 1.008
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
        launch: 1.021
        streaming: 1.003
        contraction: 0.9912
        fp8: 0.993
        matmul: 0.9607
        attention: 0.9919
        graph_launch: 1.025
        narrow_streaming: 1.003
        width_slope: 1.003
        bandwidth_slope: 0.9948
        prefill_attention: 0.9918
        decode_memory: 0.977
        narrow_cache: 0.977
        exchange: 1.038
        link: 0.8629
        link_ramp: 1.028
        pcie_slope: 0.9853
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
        launch: 0.9898
        contraction: 1.021
        half: 1.021
        matmul: 1.055
        attention: 1.066
        graph_launch: 0.9827
        packed_matmul: 1.055
        narrow_streaming: 0.9964
        width_slope: 0.9926
        bandwidth_slope: 1.003
        prefill_attention: 1.067
    sglang:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.009
        graph_launch: 1.014
        exchange: 1.033
        link: 1.089
        link_ramp: 1.007
        pcie_slope: 1.021
