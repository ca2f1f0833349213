# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/l40s:
    any:
      factors:
        launch: 1.019
        memory: 1.011
        streaming: 1.013
        cache: 1.026
        energy: 1.004
        contraction: 0.9763
        half: 0.9765
        matmul: 0.9924
        tail: 0.9935
        matmul_memory: 1.019
        attention_memory: 0.9889
        packed_matmul: 1.017
        bandwidth_slope: 0.9951
        decode_memory: 0.9973
        narrow_cache: 0.9963
        exchange: 1.025
        link: 0.972
    vllm:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.019
        contraction_launch: 1.034
        streaming: 1.005
        energy: 1.004
        lone_energy: 1.013
        contraction: 0.9912
        half: 0.9866
        fp8: 1.005
        matmul: 0.9716
        tail: 0.9844
        tail_slope: 0.9972
        matmul_memory: 1.044
        attention: 0.9944
        attention_memory: 0.9762
        graph_launch: 1.03
        narrow_streaming: 1.004
        width_slope: 1.002
        bandwidth_slope: 0.9878
        prefill_attention: 0.9945
        exchange: 0.986
        link: 0.9816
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
        contraction: 0.9948
        fp8: 0.9954
        matmul: 0.974
        graph_launch: 1.029
        decode_memory: 0.9917
        narrow_cache: 0.9917
        exchange: 1.047
        link: 0.9429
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
        calibrated: 1.253
      factors:
        contraction: 1.008
        half: 1.008
        matmul: 1.039
        packed_matmul: 1.039
        narrow_streaming: 0.9979
        width_slope: 0.9972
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
