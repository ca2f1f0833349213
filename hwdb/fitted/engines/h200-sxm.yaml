version: 1
calibrations:
  engines/h200-sxm:
    any:
      factors:
        launch: 0.9925
        memory: 0.9443
        streaming: 0.9301
        cache: 0.9831
        issue: 1.004
        energy: 0.9154
        contraction: 0.9946
        half: 1.032
        fp8: 0.9955
        matmul: 0.9946
        padding_slope: 1.004
        feed: 1.003
        attention: 0.9829
        strided: 0.9974
        packed_matmul: 1.038
        narrow_streaming: 0.9932
        short_streaming: 0.996
        experts: 1.04
        experts_memory: 1.039
        routing: 1.029
        prefill_attention: 0.9811
        decode_launch: 1.005
        decode_memory: 1.057
        narrow_cache: 0.9923
        few_heads_slope: 0.9946
        exchange: 0.9395
        exchange_slope: 0.9968
        link: 0.9626
        link_ramp: 0.9776
    sglang:
      timed_on:
      - {models: 3}
      rows: 164
      precisions: [fp8]
      kernels: [matmul, batched-matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        dense: [fp8]
        decoding: [fp8]
      most_weights: 118245 MB
      least_macs: 2.77913068e+10
      most_macs: 2.7800518e+12
      least_batch: 2
      most_batch: 512
      spread:
        calibrated: 1.2
      factors:
        launch: 0.9707
        contraction_launch: 1.017
        issue: 0.9928
        contraction: 0.994
        fp8: 0.9971
        matmul: 0.9775
        feed: 0.9961
        attention: 0.9957
        arithmetic: 0.988
        mixed: 0.9867
        strided: 0.8874
        graph_launch: 0.97
        short_streaming: 1.005
        experts: 1.005
        experts_memory: 0.949
        expert_spread: 0.9968
        routing: 1.018
        prefill_attention: 0.9957
        decode_memory: 1.1
        few_heads_slope: 0.994
        exchange: 0.9144
        exchange_slope: 0.9951
        link: 0.9938
        link_ramp: 0.9722
    tensorrt-llm:
      timed_on:
      - {models: 6}
      rows: 336
      precisions: [fp8, mxfp4]
      kernels: [matmul, batched-matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        dense: [fp8]
        decoding: [fp8, mxfp4]
      most_weights: 85120 MB
      least_macs: 2.72340173e+09
      most_macs: 1.10907863e+14
      least_batch: 1
      most_batch: 2032
      spread:
        calibrated: 1.2
      factors:
        launch: 1.038
        contraction_launch: 1.169
        memory: 0.9876
        streaming: 0.9671
        issue: 1.011
        energy: 0.8913
        half: 1.004
        matmul: 1.011
        padding_slope: 1.012
        feed: 1.008
        unpack: 1.044
        attention: 0.94
        attention_score: 0.9914
        strided: 1.144
        graph_launch: 1.096
        parallel_step: 1.041
        packed_matmul: 1.078
        narrow_streaming: 0.9774
        short_streaming: 0.9797
        experts: 1.078
        experts_memory: 1.111
        routing: 1.072
        prefill_attention: 0.9319
        decode_memory: 0.9723
        narrow_cache: 0.9198
        few_heads_slope: 0.9964
        exchange: 0.9102
        exchange_slope: 0.9962
        link: 0.993
        link_ramp: 0.9807
    vllm:
      timed_on:
      - {models: 3}
      rows: 266
      precisions: [fp8, int4, mxfp4]
      kernels: [matmul, batched-matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        dense: [int4]
        decoding: [fp8, mxfp4]
      most_weights: 72657 MB
      least_macs: 2.72340173e+09
      most_macs: 4.56412417e+12
      least_batch: 4
      most_batch: 64
      spread:
        calibrated: 1.2
      factors:
        launch: 0.9757
        contraction_launch: 0.9363
        memory: 1.005
        streaming: 1.006
        issue: 0.9975
        energy: 1.026
        contraction: 1.005
        half: 1.005
        padding_slope: 0.9978
        feed: 1.003
        unpack: 1.004
        attention: 1.028
        strided: 0.9455
        graph_launch: 1.018
        parallel_step: 0.9698
        packed_matmul: 1.008
        narrow_streaming: 1.01
        short_streaming: 1.007
        experts: 1.008
        experts_memory: 1.033
        routing: 0.9771
        prefill_attention: 1.032
        decode_memory: 1.06
        narrow_cache: 1.069
        few_heads_slope: 0.9975
        exchange: 1.044
        link: 0.9301
        link_ramp: 0.9967
