# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/apple-m2-ultra-gpu:
    any:
      factors:
        launch: 0.9856
        memory: 1.014
        streaming: 0.992
        issue: 0.9968
        contraction: 0.9697
        half: 0.9267
        matmul: 0.9869
        packed_matmul: 0.954
        narrow_streaming: 1.004
        width_slope: 1.003
        experts: 0.9672
        experts_memory: 1.043
        decode_attention: 1.03
        latent_attention: 1.011
        decode_memory: 1.004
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
        calibrated: 1.254
      factors:
        host: 0.9946
        launch: 0.9679
        contraction_launch: 0.9695
        streaming: 0.9971
        contraction: 0.9923
        half: 0.9811
        matmul: 0.9708
        tail: 0.9962
        graph_launch: 1.008
        packed_matmul: 0.8994
        narrow_streaming: 1.008
        width_slope: 1.007
        bandwidth_slope: 0.9977
        experts: 0.9276
        experts_memory: 1.099
        prefill_attention: 0.9978
        decode_attention: 1.069
        latent_attention: 1.024
        decode_memory: 1.008
        few_heads_slope: 0.9957
