# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/b200-sxm:
    any:
      factors:
        launch: 0.9825
        memory: 0.9849
        streaming: 1.009
        cache: 1.025
        issue: 0.9452
        energy: 0.9818
        contraction: 0.9963
        half: 1.003
        fp8: 0.9866
        matmul: 1.026
        matmul_memory: 1.01
        attention: 0.9834
        attention_score: 0.9935
        packed_matmul: 0.9878
        narrow_streaming: 1.006
        short_streaming: 0.9961
        fp4: 1.034
        experts: 0.9849
        experts_memory: 0.9258
        routing: 0.9621
        prefill_attention: 0.977
        decode_launch: 0.9966
        decode_memory: 1.032
        narrow_cache: 0.9913
        few_heads_slope: 1.01
        exchange: 1.076
        exchange_slope: 1.006
        link: 1.021
        link_ramp: 1.036
    sglang:
      timed_on:
      - {models: 1}
      rows: 66
      precisions: [fp8, nvfp4]
      kernels: [matmul, batched-matmul, attention, layer-norm, reduce, gather, elementwise, sequential]
      sorts:
        dense: [fp8, nvfp4]
      most_weights: 169101 MB
      least_macs: 2.77913068e+10
      most_macs: 3.40047797e+12
      least_batch: 4
      most_batch: 128
      spread:
        calibrated: 1.274
      factors:
        launch: 1.014
        contraction_launch: 1.031
        issue: 1.005
        attention: 1.002
        arithmetic: 1.009
        mixed: 1.009
        strided: 1.061
        graph_launch: 1.002
        narrow_streaming: 1.011
        experts_memory: 1.055
        expert_spread: 1.002
        prefill_attention: 1.003
        decode_memory: 1.016
        narrow_cache: 1.016
        exchange: 0.9724
        exchange_slope: 0.9978
        link: 0.9813
        link_ramp: 1.003
    tensorrt-llm:
      timed_on:
      - {models: 4}
      rows: 567
      precisions: [fp8, nvfp4, mxfp4]
      kernels: [matmul, batched-matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        dense: [fp8, nvfp4]
        decoding: [fp8, nvfp4, mxfp4]
      most_weights: 169101 MB
      least_macs: 2.72340173e+09
      most_macs: 1.41738853e+14
      least_batch: 4
      most_batch: 2032
      spread:
        calibrated: 1.239
      factors:
        launch: 0.9345
        contraction_launch: 0.9462
        streaming: 1.002
        issue: 0.9785
        energy: 0.9881
        contraction: 0.9778
        half: 0.9889
        fp8: 0.992
        matmul: 0.9901
        feed: 0.9811
        matmul_memory: 0.9856
        unpack: 0.9209
        attention: 0.9565
        attention_score: 0.9865
        arithmetic: 0.9862
        mixed: 0.9848
        strided: 0.9248
        layer_norm: 0.9822
        norm_row: 0.9746
        graph_launch: 0.9615
        parallel_step: 0.9654
        packed_matmul: 0.949
        narrow_streaming: 1.005
        fp4: 1.005
        experts: 0.9488
        experts_memory: 0.9502
        routing: 0.9445
        prefill_attention: 0.9436
        decode_launch: 0.9944
        decode_memory: 1.06
        narrow_cache: 1.06
        few_heads_slope: 1.006
        exchange: 1.038
        exchange_slope: 1.005
        link: 0.962
        link_ramp: 1.009
    vllm:
      timed_on:
      - {models: 3}
      rows: 424
      precisions: [fp8, int4, nvfp4, mxfp4]
      kernels: [matmul, batched-matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        dense: [int4, nvfp4]
        decoding: [fp8, nvfp4, mxfp4]
      most_weights: 150186 MB
      least_macs: 2.72340173e+09
      most_macs: 5.10527327e+12
      least_batch: 4
      most_batch: 128
      spread:
        calibrated: 1.274
      factors:
        launch: 1.014
        contraction_launch: 1.024
        memory: 0.9955
        issue: 1.002
        contraction: 1.019
        half: 1.012
        fp8: 1.004
        matmul: 1.068
        feed: 1.022
        attention: 1.004
        arithmetic: 0.9853
        mixed: 0.9773
        strided: 1.034
        graph_launch: 0.9291
        parallel_step: 0.9854
        packed_matmul: 1.025
        narrow_streaming: 0.9975
        short_streaming: 0.9916
        experts: 1.018
        experts_memory: 0.8386
        expert_spread: 0.997
        routing: 0.9694
        prefill_attention: 1.003
        decode_launch: 0.9974
        decode_memory: 0.9963
        narrow_cache: 0.9107
        few_heads_slope: 1.013
        exchange: 1.169
        exchange_slope: 1.011
        link: 1.109
        link_ramp: 1.07
