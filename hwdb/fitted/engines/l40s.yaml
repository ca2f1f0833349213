# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/l40s:
    any:
      factors:
        launch: 1.018
        memory: 1.011
        streaming: 1.013
        cache: 1.026
        energy: 1.004
        contraction: 0.9772
        half: 0.9774
        matmul: 0.9929
        tail: 0.9936
        matmul_memory: 1.019
        attention_memory: 0.9891
        packed_matmul: 1.017
        bandwidth_slope: 0.995
        decode_memory: 0.9973
        narrow_cache: 0.9964
        exchange: 1.024
        link: 0.9723
    vllm:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.017
        contraction_launch: 1.031
        streaming: 1.005
        energy: 1.004
        lone_energy: 1.012
        contraction: 0.9914
        half: 0.9868
        fp8: 1.005
        matmul: 0.9725
        tail: 0.9847
        tail_slope: 0.9973
        matmul_memory: 1.044
        attention: 0.9942
        attention_memory: 0.9766
        graph_launch: 1.026
        narrow_streaming: 1.004
        width_slope: 1.002
        bandwidth_slope: 0.9878
        prefill_attention: 0.9944
        exchange: 0.9858
        link: 0.9819
        pcie_slope: 1.004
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
        calibrated: 1.217
      factors:
        launch: 1.02
        contraction: 0.9947
        fp8: 0.9954
        matmul: 0.9738
        graph_launch: 1.029
        decode_memory: 0.9918
        narrow_cache: 0.9918
        exchange: 1.047
        link: 0.9435
        pcie_slope: 0.9939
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
        calibrated: 1.252
      factors:
        contraction: 1.008
        half: 1.008
        matmul: 1.039
        packed_matmul: 1.039
        width_slope: 0.9971
        bandwidth_slope: 1.003
    sglang:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.01
        graph_launch: 1.016
        exchange: 1.023
        link: 1.013
        pcie_slope: 1.004
