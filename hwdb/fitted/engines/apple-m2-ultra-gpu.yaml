version: 1
calibrations:
  engines/apple-m2-ultra-gpu:
    any:
      factors:
        launch: 0.9828
        memory: 1.054
        streaming: 1.003
        issue: 0.989
        contraction: 0.8928
        half: 0.839
        matmul: 1.01
        tail: 0.9919
        tail_slope: 0.9976
        attention: 0.9445
        packed_matmul: 0.9273
        narrow_streaming: 1.01
        experts: 0.944
        experts_memory: 1.083
        prefill_attention: 0.9437
        decode_attention: 1.041
        latent_attention: 1.006
        decode_memory: 1.006
        few_heads_slope: 0.9962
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
        host: 1.011
        launch: 0.9617
        contraction_launch: 0.9595
        memory: 1.006
        issue: 0.9972
        contraction: 0.9721
        half: 0.9571
        matmul: 1.022
        tail: 0.9818
        tail_slope: 0.9947
        unpack: 1.005
        attention: 0.8793
        graph_launch: 1.092
        packed_matmul: 0.8439
        narrow_streaming: 1.024
        short_streaming: 1.002
        experts: 0.8785
        experts_memory: 1.196
        expert_spread: 1.01
        prefill_attention: 0.8778
        decode_attention: 1.094
        latent_attention: 1.014
        decode_memory: 1.014
        few_heads_slope: 0.9916
