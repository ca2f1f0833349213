version: 1
calibrations:
  engines/h200-sxm:
    any:
      factors:
        memory: 0.9297
        streaming: 0.9216
        cache: 0.99
        issue: 0.9818
        energy: 0.9901
        contraction: 0.9507
        half: 0.9777
        matmul: 0.9725
        tail: 0.9962
        matmul_memory: 0.9922
        attention: 0.9824
        attention_memory: 1.015
        strided: 1.005
        packed_matmul: 1.033
        narrow_streaming: 0.9891
        short_streaming: 0.9959
        bandwidth_slope: 0.9947
        experts: 1.036
        experts_memory: 1.029
        expert_spread: 0.9967
        routing: 1.048
        prefill_attention: 0.9818
        decode_launch: 1.021
        decode_memory: 1.041
        narrow_cache: 0.9943
        few_heads_slope: 0.9949
        exchange: 0.935
        exchange_slope: 0.9969
        link: 0.9663
        link_ramp: 0.9736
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
        contraction_launch: 0.9643
        memory: 1.002
        streaming: 1.004
        issue: 0.9936
        energy: 1.006
        lone_energy: 0.9961
        half: 0.9953
        fp8: 1.005
        matmul: 0.9751
        padding_slope: 0.995
        feed: 0.9978
        tail: 0.9875
        matmul_memory: 0.99
        unpack: 0.9181
        attention: 1.01
        attention_score: 1.009
        attention_memory: 1.044
        arithmetic: 1.007
        mixed: 1.006
        strided: 1.026
        graph_launch: 1.034
        parallel_step: 0.9755
        packed_matmul: 1.032
        narrow_streaming: 1.002
        short_streaming: 1.006
        experts: 1.032
        experts_memory: 0.9752
        expert_spread: 0.9971
        routing: 0.976
        prefill_attention: 1.019
        decode_launch: 1.009
        decode_memory: 1.018
        narrow_cache: 1.068
        few_heads_slope: 0.9974
        exchange: 1.013
        link: 0.9407
        link_ramp: 0.9881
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
        launch: 0.96
        contraction_launch: 1.008
        issue: 0.9925
        contraction: 0.9901
        fp8: 0.9933
        matmul: 0.9551
        feed: 0.9951
        attention: 0.9949
        arithmetic: 0.9791
        mixed: 0.9819
        strided: 0.9034
        graph_launch: 0.9568
        short_streaming: 1.006
        width_slope: 0.9971
        bandwidth_slope: 1.003
        experts: 1.007
        experts_memory: 0.9595
        expert_spread: 0.9973
        routing: 1.027
        prefill_attention: 0.9944
        decode_memory: 1.106
        few_heads_slope: 0.9939
        exchange: 0.9217
        exchange_slope: 0.9953
        link: 0.9876
        link_ramp: 0.9708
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
        launch: 1.043
        contraction_launch: 1.164
        memory: 0.9877
        streaming: 0.9657
        issue: 1.009
        energy: 0.9872
        contraction: 0.9972
        matmul: 1.008
        feed: 1.004
        unpack: 1.035
        attention: 0.9562
        attention_score: 0.9902
        strided: 1.163
        graph_launch: 1.082
        parallel_step: 1.041
        packed_matmul: 1.041
        narrow_streaming: 0.9742
        short_streaming: 0.9795
        bandwidth_slope: 0.9827
        experts: 1.042
        experts_memory: 1.14
        routing: 1.109
        prefill_attention: 0.9469
        decode_memory: 0.9736
        narrow_cache: 0.9243
        few_heads_slope: 0.9973
        exchange: 0.921
        exchange_slope: 0.9972
        link: 0.9965
        link_ramp: 0.9815
