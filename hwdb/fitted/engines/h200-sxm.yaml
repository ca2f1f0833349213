# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/h200-sxm:
    any:
      factors:
        memory: 0.9315
        streaming: 0.9209
        energy: 0.9881
        contraction: 0.9767
        half: 1.035
        fp8: 0.9788
        matmul: 0.9836
        padding_slope: 1.004
        attention: 0.981
        packed_matmul: 1.042
        narrow_streaming: 0.9914
        short_streaming: 0.995
        experts: 1.044
        experts_memory: 1.039
        routing: 1.034
        prefill_attention: 0.9792
        decode_launch: 1.005
        decode_memory: 1.058
        narrow_cache: 0.9915
        few_heads_slope: 0.9941
        exchange: 0.9409
        exchange_slope: 0.9971
        link: 0.9637
        link_ramp: 0.9779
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
        calibrated: 1.376
      factors:
        launch: 0.9765
        contraction_launch: 1.02
        issue: 0.9922
        contraction: 0.9907
        fp8: 0.9947
        matmul: 0.9649
        feed: 0.9947
        attention: 0.9921
        arithmetic: 0.9815
        mixed: 0.9839
        strided: 0.8916
        graph_launch: 0.9821
        short_streaming: 1.005
        experts: 1.005
        experts_memory: 0.9518
        expert_spread: 0.9968
        routing: 1.02
        prefill_attention: 0.9917
        decode_memory: 1.1
        few_heads_slope: 0.9938
        exchange: 0.9149
        exchange_slope: 0.9952
        link: 0.9949
        link_ramp: 0.9732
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
        calibrated: 1.324
      factors:
        launch: 1.046
        contraction_launch: 1.173
        memory: 0.9862
        streaming: 0.9641
        issue: 1.011
        energy: 0.9856
        half: 1.004
        matmul: 1.004
        padding_slope: 1.012
        feed: 1.006
        unpack: 1.038
        attention: 0.9401
        attention_score: 0.9921
        strided: 1.153
        graph_launch: 1.101
        parallel_step: 1.042
        packed_matmul: 1.081
        narrow_streaming: 0.9739
        short_streaming: 0.9783
        experts: 1.082
        experts_memory: 1.109
        routing: 1.079
        prefill_attention: 0.9327
        decode_memory: 0.9749
        narrow_cache: 0.9175
        few_heads_slope: 0.9962
        exchange: 0.9101
        exchange_slope: 0.9964
        link: 0.9937
        link_ramp: 0.9805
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
        calibrated: 1.274
      factors:
        launch: 0.9812
        contraction_launch: 0.9436
        memory: 1.005
        streaming: 1.005
        issue: 0.9975
        energy: 1.005
        contraction: 1.005
        half: 1.006
        matmul: 0.9945
        padding_slope: 0.9978
        unpack: 1.004
        attention: 1.027
        strided: 0.9484
        graph_launch: 1.024
        parallel_step: 0.972
        packed_matmul: 1.014
        narrow_streaming: 1.009
        short_streaming: 1.005
        experts: 1.014
        experts_memory: 1.032
        routing: 0.9794
        prefill_attention: 1.031
        decode_memory: 1.059
        narrow_cache: 1.069
        few_heads_slope: 0.9965
        exchange: 1.047
        link: 0.9308
        link_ramp: 0.9966
