# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/blackwell-datacenter:
    any:
      factors:
        launch: 0.9817
        memory: 0.9892
        cache: 0.9752
        issue: 1.015
        contraction: 0.9553
        half: 0.9704
        fp8: 0.9932
        matmul: 0.9848
        feed: 0.9919
        matmul_memory: 0.9479
        attention: 0.9691
        attention_score: 0.9855
        attention_memory: 1.024
        arithmetic: 0.9958
        mixed: 0.9945
        strided: 0.9807
        short_streaming: 0.9892
        fp4: 0.9932
        width_slope: 0.9931
        bandwidth_slope: 0.9922
        experts: 0.9942
        experts_memory: 0.8956
        routing: 0.9704
        prefill_attention: 0.955
        decode_launch: 0.9944
        latent_launch: 1.008
        decode_memory: 0.9898
        narrow_cache: 1.013
        few_heads_slope: 1.003
        exchange: 1.187
        exchange_slope: 1.004
        link: 1.077
        link_ramp: 1.073
