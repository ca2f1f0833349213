# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/blackwell-datacenter:
    any:
      factors:
        launch: 0.9619
        memory: 0.9924
        streaming: 1.002
        cache: 1.024
        issue: 0.9556
        contraction: 0.9779
        half: 0.9948
        fp8: 0.9761
        matmul: 1.027
        feed: 1.002
        matmul_memory: 1.022
        attention: 0.9435
        attention_score: 0.9867
        arithmetic: 0.9953
        mixed: 0.9929
        strided: 1.004
        norm_row: 0.9944
        packed_matmul: 0.9957
        narrow_streaming: 1.016
        short_streaming: 0.9905
        fp4: 1.007
        experts: 0.9888
        experts_memory: 0.8893
        routing: 0.9181
        prefill_attention: 0.931
        decode_launch: 0.9909
        decode_memory: 1.045
        narrow_cache: 0.9548
        few_heads_slope: 1.022
        exchange: 1.206
        exchange_slope: 1.011
        link: 1.074
        link_ramp: 1.082
