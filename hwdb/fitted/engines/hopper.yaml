version: 1
calibrations:
  engines/hopper:
    any:
      factors:
        memory: 1.013
        streaming: 1.015
        cache: 0.9823
        issue: 0.9824
        energy: 1.006
        contraction: 1.032
        half: 1.064
        fp8: 1.017
        matmul: 1.047
        padding_slope: 0.9935
        feed: 0.9957
        tail: 1.004
        matmul_memory: 0.9835
        attention: 0.9444
        attention_score: 1.006
        attention_memory: 1.036
        arithmetic: 0.9953
        mixed: 0.9969
        strided: 1.024
        norm_row: 1.034
        packed_matmul: 1.114
        narrow_streaming: 0.9832
        short_streaming: 0.9892
        width_slope: 1.006
        bandwidth_slope: 1.021
        experts: 1.128
        experts_memory: 1.042
        expert_spread: 0.9888
        routing: 1.131
        prefill_attention: 0.9498
        decode_launch: 1.021
        decode_attention: 0.9375
        latent_launch: 0.99
        decode_memory: 0.9472
        narrow_cache: 1.046
        few_heads_slope: 0.9852
        exchange: 0.8054
        exchange_slope: 0.9948
        link: 0.9294
        link_ramp: 0.9352
