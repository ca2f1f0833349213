version: 1
calibrations:
  engines/blackwell:
    any:
      factors:
        launch: 1.072
        memory: 0.9946
        streaming: 0.9947
        issue: 0.9976
        energy: 0.9974
        contraction: 0.982
        half: 0.9677
        matmul: 1.025
        matmul_memory: 1.021
        attention: 0.9486
        packed_matmul: 0.9964
        narrow_streaming: 0.9553
        experts: 0.9715
        experts_memory: 0.8649
        expert_spread: 0.9938
        prefill_attention: 0.9457
        decode_memory: 1.063
        few_heads_slope: 0.9921
