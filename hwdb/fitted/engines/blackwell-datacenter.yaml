version: 1
calibrations:
  engines/blackwell-datacenter:
    any:
      factors:
        launch: 0.9588
        memory: 0.984
        streaming: 0.9979
        cache: 0.9805
        issue: 1.029
        contraction: 0.9424
        half: 0.962
        fp8: 0.989
        feed: 0.9911
        matmul_memory: 0.9511
        attention: 0.9444
        attention_score: 0.9865
        attention_memory: 1.022
        arithmetic: 0.9909
        mixed: 0.9886
        strided: 0.9664
        norm_row: 0.9783
        packed_matmul: 1.032
        narrow_streaming: 1.023
        short_streaming: 0.9881
        width_slope: 0.9907
        bandwidth_slope: 0.9892
        experts: 0.9866
        experts_memory: 0.8957
        expert_spread: 1.004
        routing: 0.9047
        prefill_attention: 0.9317
        decode_launch: 1.009
        latent_launch: 1.027
        decode_memory: 0.9701
        narrow_cache: 0.9828
        few_heads_slope: 1.009
        exchange: 1.208
        exchange_slope: 1.01
        link: 1.056
        link_ramp: 1.087
