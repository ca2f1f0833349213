# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/apple-m2-ultra-gpu:
    any:
      factors:
        launch: 0.9884
        memory: 1.015
        streaming: 0.9921
        issue: 0.9976
        contraction: 0.9696
        half: 0.9273
        matmul: 0.9862
        packed_matmul: 0.955
        narrow_streaming: 1.004
        width_slope: 1.003
        experts: 0.968
        experts_memory: 1.044
        decode_attention: 1.029
        latent_attention: 1.01
        decode_memory: 1.003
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
        calibrated: 1.252
      factors:
        host: 0.9951
        launch: 0.9741
        contraction_launch: 0.9759
        streaming: 0.9971
        contraction: 0.9923
        half: 0.9813
        matmul: 0.9693
        tail: 0.9964
        graph_launch: 1.003
        packed_matmul: 0.9016
        narrow_streaming: 1.008
        width_slope: 1.008
        bandwidth_slope: 0.9975
        experts: 0.9293
        experts_memory: 1.101
        decode_attention: 1.068
        latent_attention: 1.022
        decode_memory: 1.008
        few_heads_slope: 0.9955
