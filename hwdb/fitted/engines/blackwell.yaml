version: 1
calibrations:
  engines/blackwell:
    any:
      factors:
        launch: 1.111
        streaming: 1.003
        cache: 1.022
        contraction: 0.9658
        half: 0.9655
        fp8: 0.9886
        matmul: 1.021
        tail: 1.007
        matmul_memory: 1.007
        attention: 0.9425
        attention_score: 0.9975
        attention_memory: 1.065
        packed_matmul: 0.9816
        narrow_streaming: 0.9633
        width_slope: 1.003
        experts: 0.9646
        experts_memory: 0.9087
        expert_spread: 0.9938
        prefill_attention: 0.9401
        decode_memory: 1.064
        few_heads_slope: 0.9897
