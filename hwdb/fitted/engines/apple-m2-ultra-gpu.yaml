# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/apple-m2-ultra-gpu:
    any:
      factors:
        launch: 0.9653
        memory: 1.036
        streaming: 0.9927
        issue: 0.9887
        contraction: 0.8832
        half: 0.834
        matmul: 1.01
        tail: 0.9921
        tail_slope: 0.9978
        attention: 0.9447
        packed_matmul: 0.935
        narrow_streaming: 1.009
        experts: 0.9393
        experts_memory: 1.078
        prefill_attention: 0.944
        decode_attention: 1.038
        latent_attention: 1.008
        decode_memory: 1.006
        few_heads_slope: 0.996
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
        calibrated: 1.321
      factors:
        request: 0.9971
        launch: 0.9237
        contraction_launch: 0.9131
        memory: 1.004
        streaming: 0.9973
        contraction: 0.9694
        half: 0.9556
        matmul: 1.024
        tail: 0.9823
        tail_slope: 0.995
        unpack: 1.005
        attention: 0.8799
        graph_launch: 1.073
        packed_matmul: 0.8596
        narrow_streaming: 1.021
        experts: 0.8686
        experts_memory: 1.185
        prefill_attention: 0.8784
        decode_attention: 1.087
        latent_attention: 1.018
        decode_memory: 1.013
        few_heads_slope: 0.9911
