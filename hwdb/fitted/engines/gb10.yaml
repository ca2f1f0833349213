version: 1
calibrations:
  engines/gb10:
    any:
      factors:
        launch: 1.052
        memory: 1.025
        streaming: 1.006
        energy: 0.9925
        contraction: 0.9622
        half: 0.9509
        matmul: 1.008
        attention: 0.9733
        packed_matmul: 0.9918
        narrow_streaming: 0.9838
        bandwidth_slope: 0.9977
        experts: 0.9841
        experts_memory: 0.9583
        expert_spread: 0.9972
        prefill_attention: 0.9711
        decode_memory: 1.042
        few_heads_slope: 0.997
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
        host: 1.02
        launch: 1.121
        contraction_launch: 1.149
        memory: 1.003
        streaming: 1.002
        energy: 0.9925
        contraction: 0.9904
        half: 0.9875
        matmul: 1.018
        matmul_memory: 1.008
        attention: 0.941
        strided: 1.02
        graph_launch: 0.8802
        packed_matmul: 0.9816
        narrow_streaming: 0.9638
        width_slope: 1.004
        bandwidth_slope: 0.9949
        experts: 0.9646
        experts_memory: 0.9087
        expert_spread: 0.9938
        prefill_attention: 0.9362
        decode_memory: 1.098
        few_heads_slope: 0.9933
