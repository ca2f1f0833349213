# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/h100-sxm:
    any:
      factors:
        launch: 0.9142
        memory: 0.9381
        cache: 0.9838
        issue: 1.027
        energy: 1.016
        contraction: 0.9421
        half: 0.9156
        fp8: 1.042
        matmul: 0.9549
        feed: 0.9934
        attention: 1.01
        packed_matmul: 1.015
        short_streaming: 0.994
        experts: 1.015
        experts_memory: 0.9693
        prefill_attention: 1.012
        decode_launch: 0.994
        decode_memory: 0.9205
        narrow_cache: 1.036
        exchange: 0.9732
        link_ramp: 0.998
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
        calibrated: 1.229
      factors:
        launch: 0.96
        contraction_launch: 0.9763
        memory: 1.008
        streaming: 1.024
        issue: 1.01
        energy: 1.025
        contraction: 1.008
        half: 0.991
        fp8: 1.017
        matmul: 1.04
        feed: 1.006
        attention: 1.008
        arithmetic: 0.9939
        strided: 0.9809
        norm_row: 1.171
        graph_launch: 0.9268
        parallel_step: 0.9593
        short_streaming: 1.006
        experts_memory: 0.9958
        prefill_attention: 1.009
        decode_memory: 0.9043
        narrow_cache: 0.9747
        exchange: 0.9396
        exchange_slope: 0.9971
        link: 1.119
        link_ramp: 1.022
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
        calibrated: 1.485
      factors:
        launch: 0.9756
        contraction_launch: 0.9524
        energy: 1.02
        contraction: 0.9955
        half: 1.003
        fp8: 0.9937
        matmul: 0.9346
        feed: 0.9932
        unpack: 0.9837
        attention: 1.02
        strided: 1.058
        graph_launch: 1.049
        parallel_step: 1.061
        packed_matmul: 1.035
        experts: 1.035
        experts_memory: 0.9361
        routing: 0.9888
        prefill_attention: 1.024
        decode_memory: 1.055
        narrow_cache: 1.112
        few_heads_slope: 1.002
        exchange: 1.056
        exchange_slope: 1.004
        link: 0.9362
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
        calibrated: 1.274
      factors:
        launch: 0.8726
        contraction_launch: 0.8899
        memory: 0.9853
        streaming: 0.976
        energy: 0.9711
        contraction: 0.9818
        half: 0.9845
        matmul: 0.9275
        feed: 0.9862
        attention: 0.9949
        graph_launch: 0.8284
        prefill_attention: 0.9942
        decode_memory: 0.8698
        exchange: 0.9477
        link: 0.9545
        link_ramp: 0.9664
