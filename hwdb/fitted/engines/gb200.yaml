# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/gb200:
    any:
      factors:
        launch: 1.003
        memory: 0.9967
        issue: 0.9976
        contraction: 0.9774
        half: 0.9948
        fp8: 0.985
        matmul: 0.9893
        attention: 0.9954
        fp4: 0.9817
        experts_memory: 1.009
        prefill_attention: 0.9935
        decode_memory: 0.9922
        narrow_cache: 0.9922
        exchange: 1.002
        link: 1.023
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
        calibrated: 1.19
      factors:
        launch: 1.003
        contraction: 0.9943
        fp8: 0.9962
        matmul: 0.9761
        attention: 0.9897
        attention_score: 0.9958
        arithmetic: 0.9979
        mixed: 0.9976
        strided: 0.9976
        graph_launch: 1.003
        fp4: 0.9954
        width_slope: 0.9965
        experts: 1.006
        experts_memory: 1.02
        prefill_attention: 0.9855
        decode_memory: 0.9825
        narrow_cache: 0.9825
        exchange: 1.013
        link: 0.9966
    sglang:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.9905
        graph_launch: 0.9853
        exchange: 0.9833
        link: 0.9912
    vllm:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.012
        graph_launch: 1.019
        exchange: 1.009
        exchange_slope: 0.998
        link: 1.065
