version: 1
calibrations:
  engines/gb10:
    any:
      factors:
        launch: 1.031
        memory: 0.9878
        streaming: 0.9947
        issue: 0.9976
        energy: 0.9765
        contraction: 0.982
        half: 0.9677
        matmul: 1.011
        attention: 0.9768
        narrow_streaming: 0.9799
        experts_memory: 0.9375
        expert_spread: 0.9972
        prefill_attention: 0.9755
        decode_memory: 1.028
        few_heads_slope: 0.9965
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
        calibrated: 1.2
      factors:
        host: 1.004
        launch: 1.072
        contraction_launch: 1.099
        energy: 0.9765
        contraction: 0.9955
        half: 0.9918
        matmul: 1.025
        matmul_memory: 1.021
        attention: 0.9486
        strided: 1.013
        graph_launch: 0.8721
        packed_matmul: 0.9964
        narrow_streaming: 0.9553
        experts: 0.9715
        experts_memory: 0.8649
        expert_spread: 0.9938
        prefill_attention: 0.9457
        decode_memory: 1.063
        few_heads_slope: 0.9921
