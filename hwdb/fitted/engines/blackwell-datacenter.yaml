# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/blackwell-datacenter:
    any:
      factors:
        launch: 0.9812
        memory: 0.989
        cache: 0.9748
        issue: 1.013
        contraction: 0.9553
        half: 0.9708
        fp8: 0.9928
        matmul: 0.9847
        feed: 0.992
        matmul_memory: 0.9479
        attention: 0.9694
        attention_score: 0.9868
        attention_memory: 1.023
        arithmetic: 0.9954
        mixed: 0.9941
        strided: 0.9807
        short_streaming: 0.9891
        fp4: 0.9931
        width_slope: 0.9931
        bandwidth_slope: 0.9921
        experts: 0.9941
        experts_memory: 0.8958
        routing: 0.9705
        prefill_attention: 0.9567
        decode_launch: 0.9942
        latent_launch: 1.008
        decode_memory: 0.989
        narrow_cache: 1.013
        few_heads_slope: 1.002
        exchange: 1.187
        exchange_slope: 1.004
        link: 1.077
        link_ramp: 1.073
