version: 1
calibrations:
  engines/gb200:
    any:
      factors:
        launch: 0.9958
        memory: 0.9913
        streaming: 0.993
        issue: 1.007
        contraction: 0.9745
        half: 0.9882
        fp8: 0.9879
        matmul: 0.9867
        attention: 0.9895
        packed_matmul: 1.009
        fp4: 0.9748
        experts: 1.009
        experts_memory: 1.019
        prefill_attention: 0.9893
        decode_memory: 0.9831
        narrow_cache: 0.9831
        exchange: 1.004
        link: 1.01
    tensorrt-llm:
      timed_on:
      - {models: 3}
      rows: 35
      precisions: [nvfp4, mxfp4]
      kernels: [matmul, attention, layer-norm, reduce, gather, elementwise, copy]
      sorts:
        decoding: [nvfp4, mxfp4]
      most_weights: 65249 MB
      least_macs: 9.59015813e+11
      most_macs: 1.41738853e+14
      least_batch: 24
      most_batch: 2046
      spread:
        calibrated: 1.2
      factors:
        launch: 0.9894
        contraction: 0.9936
        half: 0.997
        fp8: 0.997
        matmul: 0.9703
        unpack: 1.016
        attention: 0.9766
        strided: 0.9979
        graph_launch: 0.9777
        packed_matmul: 1.02
        fp4: 0.9936
        experts: 1.02
        experts_memory: 1.044
        prefill_attention: 0.9761
        decode_memory: 0.9624
        narrow_cache: 0.9624
        exchange: 1.015
        link: 0.9921
    sglang:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.9882
        graph_launch: 0.9815
        exchange: 0.9764
        link: 0.9772
    vllm:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.013
        graph_launch: 1.021
        exchange: 1.018
        exchange_slope: 0.9978
        link: 1.055
