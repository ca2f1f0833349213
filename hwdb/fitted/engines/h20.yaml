version: 1
calibrations:
  engines/h20:
    any:
      factors:
        launch: 1.051
        memory: 1.022
        streaming: 1.006
        energy: 1.404
        contraction: 0.9423
        half: 0.9846
        fp8: 0.9851
        matmul: 1.005
        tail: 1.007
        attention: 0.9543
        short_streaming: 1.002
        experts_memory: 1.033
        routing: 1.016
        prefill_attention: 0.9525
        decode_memory: 0.9916
        few_heads_slope: 0.9962
        exchange: 1.007
    sglang:
      timed_on:
      - {models: 6}
      rows: 84
      precisions: [bf16, fp8, int8, int4]
      kernels: [matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        decoding: [bf16, fp8, int8, int4]
      most_weights: 65525 MB
      least_macs: 596213760
      most_macs: 1.67276052e+11
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.2
      factors:
        launch: 1.119
        contraction_launch: 1.112
        memory: 1.002
        energy: 1.404
        contraction: 0.9852
        half: 0.9961
        fp8: 0.9962
        matmul: 1.012
        tail: 1.017
        unpack: 0.9957
        attention: 0.9
        attention_score: 0.9959
        strided: 1.016
        graph_launch: 1.191
        short_streaming: 1.006
        experts: 1.034
        experts_memory: 1.076
        routing: 1.035
        prefill_attention: 0.8964
        decode_attention: 0.9578
        decode_memory: 0.9811
        few_heads_slope: 0.9914
        exchange: 1.016
