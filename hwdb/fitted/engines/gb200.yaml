# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/gb200:
    any:
      factors:
        streaming: 0.9933
        issue: 1.011
        contraction: 0.9815
        half: 0.9916
        fp8: 0.9893
        matmul: 0.9868
        attention: 0.991
        packed_matmul: 1.01
        fp4: 0.974
        experts: 1.01
        experts_memory: 1.025
        prefill_attention: 0.9915
        decode_memory: 0.9883
        narrow_cache: 0.9883
        exchange: 1.01
        link: 1.011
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
        calibrated: 1.235
      factors:
        launch: 0.9951
        issue: 1.003
        contraction: 0.9954
        half: 0.9979
        fp8: 0.9973
        matmul: 0.9706
        unpack: 1.017
        attention: 0.9798
        graph_launch: 0.986
        packed_matmul: 1.024
        narrow_streaming: 1.002
        fp4: 0.9934
        experts: 1.023
        experts_memory: 1.058
        prefill_attention: 0.9811
        decode_memory: 0.9738
        narrow_cache: 0.9738
        exchange: 1.018
        link: 0.9941
    sglang:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.9926
        graph_launch: 0.9885
        exchange: 0.9826
        link: 0.978
    vllm:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.013
        graph_launch: 1.021
        exchange: 1.022
        exchange_slope: 0.9978
        link: 1.055
