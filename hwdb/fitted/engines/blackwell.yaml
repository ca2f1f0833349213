# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/blackwell:
    any:
      factors:
        launch: 1.044
        memory: 0.995
        cache: 1.015
        contraction: 0.9807
        half: 0.9883
        fp8: 0.9886
        matmul: 0.9787
        tail: 1.006
        matmul_memory: 1.004
        attention: 0.9947
        attention_memory: 1.021
        packed_matmul: 0.9715
        narrow_streaming: 0.9829
        bandwidth_slope: 1.003
        experts_memory: 0.9375
        expert_spread: 0.9973
        prefill_attention: 0.9959
        decode_memory: 1.027
        few_heads_slope: 0.9964
