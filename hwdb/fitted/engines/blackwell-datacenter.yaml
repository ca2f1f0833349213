# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/blackwell-datacenter:
    any:
      factors:
        launch: 0.976
        memory: 0.9894
        streaming: 1.002
        cache: 0.9686
        contraction: 0.9549
        half: 0.9722
        fp8: 0.9895
        matmul: 0.979
        feed: 0.991
        matmul_memory: 0.9469
        attention: 0.9708
        attention_score: 0.9881
        attention_memory: 1.019
        arithmetic: 0.9946
        mixed: 0.9934
        strided: 0.9759
        narrow_streaming: 1.002
        short_streaming: 0.9901
        fp4: 0.9949
        width_slope: 0.9932
        bandwidth_slope: 0.9924
        experts: 0.9962
        experts_memory: 0.8947
        routing: 0.9702
        prefill_attention: 0.9593
        decode_launch: 0.9964
        latent_launch: 1.009
        decode_memory: 0.9897
        narrow_cache: 1.013
        few_heads_slope: 1.003
        exchange: 1.188
        exchange_slope: 1.005
        link: 1.075
        link_ramp: 1.073
