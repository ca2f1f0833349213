version: 1
calibrations:
  engines/apple-gpu:
    any:
      factors:
        launch: 0.934
        memory: 1.034
        streaming: 1.026
        issue: 1.022
        contraction: 0.958
        half: 0.8912
        matmul: 1.031
        tail: 0.9932
        tail_slope: 0.9964
        attention: 0.9056
        packed_matmul: 0.9271
        narrow_streaming: 1.057
        width_slope: 1.011
        bandwidth_slope: 0.9934
        experts: 0.9126
        experts_memory: 1.145
        expert_spread: 1.011
        prefill_attention: 0.9028
        decode_attention: 1.11
        latent_attention: 1.024
        decode_memory: 1.014
        few_heads_slope: 0.9928
