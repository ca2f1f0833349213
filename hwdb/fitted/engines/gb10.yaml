# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/gb10:
    any:
      factors:
        launch: 1.046
        memory: 0.98
        issue: 0.9944
        energy: 0.9953
        contraction: 0.9901
        half: 0.9737
        matmul: 1.008
        attention: 0.986
        packed_matmul: 0.9934
        narrow_streaming: 0.9803
        experts_memory: 0.9398
        expert_spread: 0.9971
        prefill_attention: 0.9846
        decode_memory: 1.027
        few_heads_slope: 0.9968
    llama.cpp:
      timed_on:
      - {models: 4}
      rows: 156
      precisions: [mxfp4, q8_0, q4_0]
      kernels: [matmul, batched-matmul, attention, layer-norm, reduce, gather, elementwise, copy]
      sorts:
        dense: [q8_0]
        decoding: [mxfp4, q8_0, q4_0]
      most_weights: 63268 MB
      least_macs: 3.04244326e+09
      most_macs: 3.82670692e+11
      least_batch: 1
      most_batch: 32
      spread:
        calibrated: 1.242
      factors:
        host: 1.008
        launch: 1.106
        contraction_launch: 1.146
        memory: 0.9978
        energy: 0.9953
        contraction: 0.9975
        half: 0.9934
        matmul: 1.018
        matmul_memory: 1.017
        attention: 0.9688
        strided: 1.007
        graph_launch: 0.8794
        packed_matmul: 0.9853
        narrow_streaming: 0.9561
        experts: 0.9676
        experts_memory: 0.8696
        expert_spread: 0.9936
        prefill_attention: 0.9657
        decode_memory: 1.061
        few_heads_slope: 0.9928
