version: 1
calibrations:
  engines/ampere:
    any:
      factors:
        launch: 0.9514
        memory: 0.9777
        streaming: 0.963
        contraction: 1.066
        half: 1.066
        matmul: 0.9722
        attention: 1.129
        packed_matmul: 0.9692
        narrow_streaming: 0.9813
        short_streaming: 0.9923
        prefill_attention: 1.131
        decode_memory: 1.016
        few_heads_slope: 1.004
