version: 1
calibrations:
  engines/hopper:
    any:
      factors:
        launch: 0.9518
        memory: 0.9955
        streaming: 0.994
        cache: 0.9674
        issue: 1.033
        energy: 1.03
        contraction: 1.028
        half: 1.061
        fp8: 1.037
        matmul: 1.04
        padding_slope: 1.005
        tail: 1.008
        matmul_memory: 0.9767
        attention: 0.9387
        arithmetic: 0.9961
        mixed: 0.9973
        norm_row: 1.031
        packed_matmul: 1.178
        narrow_streaming: 0.9877
        short_streaming: 0.9945
        experts: 1.166
        experts_memory: 1.079
        expert_spread: 0.996
        routing: 1.088
        prefill_attention: 0.9384
        decode_attention: 0.9051
        decode_memory: 0.932
        narrow_cache: 1.066
        few_heads_slope: 0.9817
        exchange: 0.8255
        exchange_slope: 0.9956
        link: 0.9218
        link_ramp: 0.9472
