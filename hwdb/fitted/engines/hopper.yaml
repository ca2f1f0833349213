# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/hopper:
    any:
      factors:
        launch: 0.9658
        memory: 1.024
        streaming: 1.038
        cache: 0.9747
        issue: 1.023
        contraction: 1.065
        half: 1.091
        fp8: 1.036
        matmul: 1.084
        padding_slope: 1.006
        tail: 1.008
        matmul_memory: 0.9779
        attention: 0.9359
        arithmetic: 0.9941
        mixed: 0.9965
        strided: 1.004
        norm_row: 1.03
        packed_matmul: 1.1
        narrow_streaming: 0.9879
        short_streaming: 0.9965
        experts: 1.168
        experts_memory: 1.074
        expert_spread: 0.9956
        routing: 1.094
        prefill_attention: 0.9355
        decode_attention: 0.9161
        decode_memory: 0.9362
        narrow_cache: 1.063
        few_heads_slope: 0.9814
        exchange: 0.8315
        exchange_slope: 0.9965
        link: 0.9217
        link_ramp: 0.9485
