version: 1
calibrations:
  engines/h20:
    any:
      factors:
        launch: 1.054
        memory: 1.142
        streaming: 1.088
        issue: 1.009
        contraction: 0.9949
        half: 1.011
        matmul: 1.03
        tail: 1.008
        attention: 0.9621
        packed_matmul: 0.9973
        short_streaming: 1.006
        bandwidth_slope: 1.017
        experts_memory: 1.032
        routing: 1.016
        prefill_attention: 0.9598
        decode_launch: 1.005
        decode_memory: 0.9896
        few_heads_slope: 0.9972
        exchange: 1.006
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
        launch: 1.126
        contraction_launch: 1.108
        memory: 1.015
        streaming: 1.031
        issue: 1.002
        half: 1.003
        matmul: 1.069
        padding_slope: 1.003
        tail: 1.018
        unpack: 1.018
        attention: 0.9167
        attention_score: 0.9947
        strided: 1.01
        graph_launch: 1.204
        packed_matmul: 0.9938
        short_streaming: 1.013
        bandwidth_slope: 1.039
        experts: 1.015
        experts_memory: 1.072
        routing: 1.037
        prefill_attention: 0.9118
        decode_launch: 1.012
        decode_attention: 0.978
        decode_memory: 0.9769
        few_heads_slope: 0.9938
        exchange: 1.014
