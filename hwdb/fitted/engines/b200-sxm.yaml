# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/b200-sxm:
    any:
      factors:
        launch: 0.9889
        memory: 0.9786
        streaming: 1.004
        cache: 0.974
        issue: 1.016
        energy: 0.9847
        lone_energy: 0.9971
        contraction: 0.9772
        half: 0.9758
        fp8: 1.008
        matmul: 1.004
        matmul_memory: 0.9761
        attention: 0.9908
        attention_score: 0.9959
        attention_memory: 1.01
        strided: 0.9953
        short_streaming: 0.9954
        fp4: 1.011
        bandwidth_slope: 0.9969
        experts: 0.995
        experts_memory: 0.944
        routing: 0.9866
        prefill_attention: 0.9868
        decode_launch: 0.998
        decode_memory: 1.003
        narrow_cache: 1.014
        exchange: 1.077
        exchange_slope: 1.003
        link: 1.01
        link_ramp: 1.03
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
        calibrated: 1.252
      factors:
        launch: 1.013
        contraction_launch: 0.9114
        streaming: 1.002
        cache: 0.9919
        issue: 1.014
        energy: 0.9904
        lone_energy: 0.9738
        contraction: 1.005
        fp8: 1.006
        matmul: 1.023
        feed: 1.003
        matmul_memory: 0.946
        unpack: 1.14
        attention_score: 1.011
        attention_memory: 1.019
        mixed: 0.9952
        strided: 0.959
        graph_launch: 1.008
        parallel_step: 0.9934
        short_streaming: 0.9955
        width_slope: 1.003
        bandwidth_slope: 0.994
        experts_memory: 0.9088
        routing: 0.9878
        prefill_attention: 1.012
        decode_launch: 1.006
        decode_memory: 0.9723
        narrow_cache: 0.9957
        exchange: 1.156
        exchange_slope: 1.007
        link: 1.025
        link_ramp: 1.054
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
        calibrated: 1.252
      factors:
        launch: 0.9978
        contraction_launch: 1.008
        issue: 1.003
        strided: 1.033
        graph_launch: 0.9818
        narrow_streaming: 1.002
        experts_memory: 1.009
        exchange: 0.9814
        link: 1.004
        link_ramp: 1.007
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
        calibrated: 1.19
      factors:
        launch: 0.9648
        contraction_launch: 0.9575
        issue: 0.9868
        contraction: 0.9899
        half: 0.9954
        fp8: 0.9961
        matmul: 0.985
        feed: 0.9925
        attention: 0.979
        attention_score: 0.9806
        arithmetic: 0.9783
        mixed: 0.9783
        strided: 0.9363
        graph_launch: 0.9437
        parallel_step: 0.9796
        narrow_streaming: 0.9977
        short_streaming: 0.994
        width_slope: 0.9939
        experts: 0.9868
        experts_memory: 0.9581
        routing: 0.9819
        prefill_attention: 0.96
        decode_launch: 0.9896
        decode_memory: 1.034
        narrow_cache: 1.034
        exchange: 1.041
        link: 0.9938
        link_ramp: 1.007
