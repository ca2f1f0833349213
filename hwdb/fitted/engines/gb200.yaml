version: 1
calibrations:
  engines/gb200:
    any:
      factors:
        launch: 1.003
        memory: 0.9974
        streaming: 0.9927
        contraction: 0.9755
        half: 0.9901
        fp8: 0.9847
        matmul: 0.9866
        attention: 0.9898
        fp4: 0.9725
        experts: 1.008
        experts_memory: 1.031
        prefill_attention: 0.9892
        decode_memory: 0.9836
        narrow_cache: 0.9836
        exchange: 1.007
        link: 1.019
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
        contraction: 0.9938
        half: 0.9975
        fp8: 0.9962
        matmul: 0.9701
        attention: 0.9773
        strided: 0.9976
        norm_row: 0.9885
        graph_launch: 0.995
        narrow_streaming: 1.003
        fp4: 0.9931
        width_slope: 0.9959
        experts: 1.018
        experts_memory: 1.07
        prefill_attention: 0.9758
        decode_memory: 0.9634
        narrow_cache: 0.9634
        exchange: 1.018
        link: 1.002
    sglang:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.9915
        graph_launch: 0.9867
        exchange: 0.9832
        link: 0.9821
    vllm:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.017
        graph_launch: 1.026
        exchange: 1.015
        link: 1.059
