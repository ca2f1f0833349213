# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/gb10:
    any:
      factors:
        launch: 1.019
        memory: 1.012
        streaming: 1.004
        energy: 0.9973
        contraction: 0.9831
        half: 0.9792
        matmul: 0.9926
        packed_matmul: 0.9872
        narrow_streaming: 0.9927
        experts_memory: 0.9717
        decode_memory: 1.026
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
        calibrated: 1.138
      factors:
        launch: 1.044
        energy: 0.9973
        contraction: 0.9958
        half: 0.9948
        matmul: 0.9835
        attention: 0.9975
        graph_launch: 0.957
        packed_matmul: 0.9715
        narrow_streaming: 0.9836
        bandwidth_slope: 0.9973
        experts_memory: 0.9375
        expert_spread: 0.9973
        prefill_attention: 0.9966
        decode_memory: 1.059
