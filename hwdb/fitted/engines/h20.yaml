# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/h20:
    any:
      factors:
        launch: 1.048
        memory: 1.16
        streaming: 1.101
        issue: 0.9917
        contraction: 0.9938
        half: 0.9957
        fp8: 1.016
        matmul: 1.038
        tail: 1.008
        attention: 0.9529
        packed_matmul: 0.9618
        narrow_streaming: 1.003
        short_streaming: 1.007
        experts_memory: 1.025
        routing: 1.012
        prefill_attention: 0.9514
        decode_memory: 0.9936
        few_heads_slope: 0.997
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
        calibrated: 1.248
      factors:
        launch: 1.111
        contraction_launch: 1.113
        memory: 1.017
        streaming: 1.035
        issue: 0.9979
        fp8: 1.004
        matmul: 1.088
        tail: 1.017
        tail_slope: 1.002
        unpack: 0.979
        attention: 0.8971
        attention_score: 0.9965
        graph_launch: 1.179
        packed_matmul: 0.9161
        narrow_streaming: 1.008
        short_streaming: 1.017
        experts: 1.023
        experts_memory: 1.057
        routing: 1.027
        prefill_attention: 0.8939
        decode_launch: 1.002
        decode_attention: 0.9719
        decode_memory: 0.9856
        few_heads_slope: 0.9933
        exchange: 1.014
