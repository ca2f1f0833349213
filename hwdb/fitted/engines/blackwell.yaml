# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/blackwell:
    any:
      factors:
        launch: 1.106
        memory: 0.9911
        issue: 0.9944
        contraction: 0.9901
        half: 0.9737
        matmul: 1.018
        matmul_memory: 1.017
        attention: 0.9688
        packed_matmul: 0.9853
        narrow_streaming: 0.9561
        experts: 0.9676
        experts_memory: 0.8696
        expert_spread: 0.9936
        prefill_attention: 0.9657
        decode_memory: 1.061
        few_heads_slope: 0.9928
