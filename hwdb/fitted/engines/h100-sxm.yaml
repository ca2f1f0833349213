version: 1
calibrations:
  engines/h100-sxm:
    any:
      factors:
        launch: 0.9219
        memory: 0.9271
        streaming: 0.9834
        cache: 0.9884
        issue: 0.9814
        energy: 1.058
        lone_energy: 0.9974
        contraction: 0.9449
        half: 0.9378
        fp8: 1.018
        matmul: 0.9631
        feed: 0.9953
        tail: 0.9938
        attention: 1.003
        attention_score: 1.004
        packed_matmul: 1.012
        narrow_streaming: 1.003
        short_streaming: 0.9913
        experts: 1.012
        experts_memory: 0.9596
        prefill_attention: 1.006
        decode_launch: 0.9811
        decode_memory: 0.9441
        narrow_cache: 1.026
        exchange: 0.9653
        link_ramp: 0.996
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
        calibrated: 1.2
      factors:
        contraction_launch: 0.9924
        memory: 0.9975
        streaming: 0.9921
        issue: 0.9874
        energy: 1.05
        lone_energy: 0.9769
        contraction: 0.9948
        half: 1.003
        fp8: 0.9918
        matmul: 0.9545
        feed: 0.9965
        tail: 0.9946
        matmul_memory: 1.002
        unpack: 0.889
        attention: 0.9979
        attention_score: 1.006
        attention_memory: 1.018
        strided: 1.035
        graph_launch: 1.058
        parallel_step: 1.079
        packed_matmul: 1.026
        narrow_streaming: 1.004
        short_streaming: 0.9935
        experts: 1.026
        experts_memory: 0.9239
        expert_spread: 0.9961
        routing: 0.9833
        prefill_attention: 1.004
        decode_launch: 1.003
        decode_memory: 1.089
        narrow_cache: 1.118
        few_heads_slope: 1.004
        exchange: 1.029
        exchange_slope: 1.003
        link: 0.9409
        link_ramp: 1.004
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
        calibrated: 1.2
      factors:
        launch: 0.9586
        contraction_launch: 0.9827
        memory: 1.009
        streaming: 1.028
        issue: 1.013
        energy: 1.05
        contraction: 1.008
        half: 0.995
        fp8: 1.013
        matmul: 1.034
        feed: 1.003
        attention: 1.012
        arithmetic: 0.9912
        strided: 0.9765
        norm_row: 1.176
        graph_launch: 0.9128
        parallel_step: 0.9516
        narrow_streaming: 1.002
        short_streaming: 1.008
        width_slope: 1.002
        bandwidth_slope: 1.002
        experts_memory: 0.9865
        prefill_attention: 1.016
        decode_launch: 0.9929
        decode_memory: 0.923
        narrow_cache: 0.9476
        exchange: 0.9432
        exchange_slope: 0.9969
        link: 1.118
        link_ramp: 1.025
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
        calibrated: 1.2
      factors:
        launch: 0.8697
        contraction_launch: 0.9121
        memory: 0.9849
        streaming: 0.9746
        energy: 0.9597
        contraction: 0.9836
        half: 0.9857
        matmul: 0.9306
        feed: 0.9897
        attention: 0.9962
        graph_launch: 0.8238
        width_slope: 0.9957
        prefill_attention: 0.9952
        decode_memory: 0.8739
        exchange: 0.9517
        link: 0.9525
        link_ramp: 0.9631
