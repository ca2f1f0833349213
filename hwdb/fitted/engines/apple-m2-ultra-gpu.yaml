version: 1
calibrations:
  engines/apple-m2-ultra-gpu:
    any:
      factors:
        launch: 0.9603
        memory: 1.008
        streaming: 0.9805
        contraction: 0.9576
        half: 0.9052
        matmul: 1.012
        attention: 0.9665
        packed_matmul: 0.9501
        narrow_streaming: 1.003
        width_slope: 1.005
        experts: 0.9602
        experts_memory: 1.062
        prefill_attention: 0.9653
        decode_attention: 1.037
        latent_attention: 1.011
        decode_memory: 1.005
        few_heads_slope: 0.9954
    llama.cpp:
      timed_on:
      - {models: 6}
      rows: 188
      precisions: [fp16, mxfp4, q8_0, q4_k_m, q4_0]
      kernels: [matmul, batched-matmul, attention, layer-norm, reduce, gather, elementwise, copy]
      sorts:
        dense: [q8_0]
        decoding: [fp16, mxfp4, q8_0, q4_k_m, q4_0]
      most_weights: 141108 MB
      least_macs: 3.04244326e+09
      most_macs: 3.82670692e+11
      least_batch: 1
      most_batch: 32
      spread:
        calibrated: 1.2
      factors:
        host: 0.988
        request: 0.994
        launch: 0.913
        contraction_launch: 0.9118
        streaming: 0.9929
        contraction: 0.9892
        half: 0.9754
        matmul: 1.027
        tail: 0.9961
        tail_slope: 0.997
        unpack: 1.009
        attention: 0.9261
        graph_launch: 1.055
        packed_matmul: 0.8911
        narrow_streaming: 1.006
        short_streaming: 0.997
        width_slope: 1.011
        experts: 0.9126
        experts_memory: 1.145
        expert_spread: 1.011
        prefill_attention: 0.9236
        decode_attention: 1.084
        latent_attention: 1.024
        decode_memory: 1.011
        few_heads_slope: 0.9896
