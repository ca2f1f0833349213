# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/h100-sxm:
    any:
      factors:
        launch: 0.9476
        memory: 0.9651
        streaming: 0.9936
        issue: 0.9943
        energy: 1.006
        contraction: 0.9566
        half: 0.9543
        fp8: 1.008
        matmul: 0.976
        feed: 0.9971
        tail: 0.9974
        matmul_memory: 0.9971
        attention_memory: 1.006
        packed_matmul: 1.003
        short_streaming: 0.9946
        experts: 1.003
        experts_memory: 0.9744
        decode_memory: 0.9738
        narrow_cache: 1.003
        exchange: 0.9545
        link_ramp: 0.9952
    vllm:
      timed_on:
      - {models: 7}
      rows: 566
      precisions: [fp16, bf16, fp8, mxfp4]
      kernels: [matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        decoding: [fp16, bf16, fp8, mxfp4]
      most_weights: 36330 MB
      least_macs: 1.66022349e+09
      most_macs: 2.28206209e+12
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.443
      factors:
        launch: 1.011
        contraction_launch: 0.9834
        issue: 0.9975
        energy: 1.02
        lone_energy: 0.9857
        contraction: 0.9962
        half: 0.9978
        matmul: 0.9798
        tail: 0.9964
        matmul_memory: 0.9939
        unpack: 0.9491
        attention: 0.9946
        attention_score: 1.003
        attention_memory: 1.02
        strided: 1.027
        graph_launch: 1.024
        parallel_step: 1.021
        packed_matmul: 1.008
        narrow_streaming: 0.997
        short_streaming: 0.9961
        experts: 1.008
        experts_memory: 0.95
        prefill_attention: 0.9979
        decode_launch: 1.007
        decode_memory: 1.072
        narrow_cache: 1.036
        exchange: 1.019
        link: 0.9783
        link_ramp: 1.006
    tensorrt-llm:
      timed_on:
      - {models: 7}
      rows: 948
      precisions: [fp16, bf16, fp8]
      kernels: [matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        decoding: [fp16, bf16, fp8]
      most_weights: 36330 MB
      least_macs: 1.66022349e+09
      most_macs: 6.69632378e+13
      least_batch: 1
      most_batch: 2032
      spread:
        calibrated: 1.209
      factors:
        launch: 0.9788
        contraction_launch: 1.029
        streaming: 1.008
        issue: 1.004
        contraction: 1.004
        fp8: 1.004
        matmul: 1.016
        feed: 1.002
        attention: 1.005
        arithmetic: 0.9946
        strided: 0.9909
        graph_launch: 0.942
        parallel_step: 0.9978
        short_streaming: 1.005
        experts_memory: 0.9929
        prefill_attention: 1.007
        decode_launch: 1.006
        decode_memory: 0.9385
        narrow_cache: 0.9719
        exchange: 0.9341
        exchange_slope: 0.9967
        link: 1.052
        link_ramp: 1.008
    sglang:
      timed_on:
      - {models: 1}
      rows: 156
      precisions: [bf16]
      kernels: [matmul, attention, layer-norm, gather, elementwise, copy, sequential]
      sorts:
        decoding: [bf16]
      most_weights: 32763 MB
      least_macs: 6.62487695e+10
      most_macs: 2.19297507e+12
      least_batch: 16
      most_batch: 128
      spread:
        calibrated: 1.252
      factors:
        launch: 0.895
        contraction_launch: 0.9431
        memory: 0.9932
        streaming: 0.9889
        energy: 0.9842
        contraction: 0.9892
        half: 0.9906
        matmul: 0.9516
        graph_launch: 0.8559
        width_slope: 0.9971
        decode_memory: 0.9367
        exchange: 0.9463
        link: 0.9718
        link_ramp: 0.9758
