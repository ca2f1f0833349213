version: 1
calibrations:
  engines/b200-sxm:
    any:
      factors:
        launch: 0.974
        memory: 0.9854
        streaming: 1.009
        cache: 1.026
        issue: 0.9369
        energy: 0.9031
        contraction: 0.994
        half: 0.9976
        fp8: 0.9859
        matmul: 1.027
        matmul_memory: 1.01
        attention: 0.9833
        attention_score: 0.9931
        packed_matmul: 0.9823
        narrow_streaming: 1.006
        short_streaming: 0.9963
        fp4: 1.035
        experts: 0.9796
        experts_memory: 0.926
        routing: 0.9628
        prefill_attention: 0.9766
        decode_launch: 0.9962
        decode_memory: 1.033
        narrow_cache: 0.9934
        few_heads_slope: 1.01
        exchange: 1.078
        exchange_slope: 1.006
        link: 1.021
        link_ramp: 1.037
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
        calibrated: 1.2
      factors:
        launch: 1.007
        contraction_launch: 1.023
        issue: 1.005
        arithmetic: 1.006
        mixed: 1.007
        strided: 1.059
        graph_launch: 0.9929
        narrow_streaming: 1.011
        experts_memory: 1.057
        prefill_attention: 1.003
        decode_memory: 1.016
        narrow_cache: 1.016
        exchange: 0.9728
        exchange_slope: 0.9978
        link: 0.9792
        link_ramp: 1.002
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
        calibrated: 1.2
      factors:
        launch: 0.9299
        contraction_launch: 0.9405
        streaming: 1.002
        issue: 0.9776
        energy: 0.958
        contraction: 0.977
        half: 0.9885
        fp8: 0.9917
        matmul: 0.9927
        feed: 0.9776
        matmul_memory: 0.9834
        unpack: 0.9132
        attention: 0.9556
        attention_score: 0.9857
        arithmetic: 0.9897
        mixed: 0.9843
        strided: 0.9311
        norm_row: 0.9671
        graph_launch: 0.9566
        parallel_step: 0.9664
        packed_matmul: 0.9441
        narrow_streaming: 1.005
        fp4: 1.005
        experts: 0.9433
        experts_memory: 0.9508
        routing: 0.9463
        prefill_attention: 0.942
        decode_launch: 0.9944
        decode_memory: 1.059
        narrow_cache: 1.059
        few_heads_slope: 1.006
        exchange: 1.039
        exchange_slope: 1.005
        link: 0.9642
        link_ramp: 1.01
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
        calibrated: 1.2
      factors:
        launch: 1.006
        contraction_launch: 1.013
        memory: 0.9956
        energy: 0.9396
        contraction: 1.019
        half: 1.011
        fp8: 1.005
        matmul: 1.069
        feed: 1.025
        unpack: 0.9915
        attention: 1.005
        arithmetic: 0.9906
        mixed: 0.98
        strided: 1.037
        graph_launch: 0.918
        parallel_step: 0.9849
        packed_matmul: 1.018
        narrow_streaming: 0.9971
        short_streaming: 0.9918
        experts: 1.011
        experts_memory: 0.8366
        expert_spread: 0.9967
        routing: 0.9696
        prefill_attention: 1.004
        decode_launch: 0.9968
        narrow_cache: 0.9149
        few_heads_slope: 1.013
        exchange: 1.173
        exchange_slope: 1.011
        link: 1.111
        link_ramp: 1.072
