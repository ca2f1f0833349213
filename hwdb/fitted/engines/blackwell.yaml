# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/blackwell:
    any:
      factors:
        launch: 1.044
        memory: 0.9948
        cache: 1.015
        contraction: 0.98
        half: 0.9876
        fp8: 0.9888
        matmul: 0.9775
        tail: 1.006
        matmul_memory: 1.005
        attention: 0.9953
        attention_memory: 1.021
        packed_matmul: 0.9705
        narrow_streaming: 0.9828
        bandwidth_slope: 1.004
        experts_memory: 0.9375
        expert_spread: 0.9973
        prefill_attention: 0.9966
        decode_memory: 1.027
        few_heads_slope: 0.9963
