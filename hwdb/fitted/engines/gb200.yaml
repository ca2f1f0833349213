# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/gb200:
    any:
      factors:
        launch: 1.003
        memory: 0.9965
        issue: 0.996
        contraction: 0.9783
        half: 0.9946
        fp8: 0.9858
        matmul: 0.99
        attention: 0.9951
        fp4: 0.9824
        experts_memory: 1.009
        prefill_attention: 0.9932
        decode_memory: 0.9918
        narrow_cache: 0.9918
        exchange: 1.003
        link: 1.024
        link_ramp: 1.002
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
        calibrated: 1.195
      factors:
        launch: 1.003
        contraction: 0.9945
        fp8: 0.9964
        matmul: 0.9777
        attention: 0.9891
        attention_score: 0.9956
        arithmetic: 0.9971
        mixed: 0.9967
        strided: 0.9972
        graph_launch: 1.003
        fp4: 0.9956
        width_slope: 0.9965
        experts: 1.005
        experts_memory: 1.02
        prefill_attention: 0.9847
        decode_memory: 0.9816
        narrow_cache: 0.9816
        exchange: 1.013
    sglang:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.9912
        graph_launch: 0.9863
        exchange: 0.9844
        link: 0.9916
    vllm:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.013
        graph_launch: 1.02
        exchange: 1.009
        link: 1.066
