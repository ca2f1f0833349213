# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/h20:
    any:
      factors:
        launch: 1.054
        memory: 1.068
        streaming: 1.04
        issue: 0.9971
        contraction: 0.9966
        half: 0.9968
        fp8: 1.006
        matmul: 1.008
        attention: 0.9897
        packed_matmul: 0.9911
        bandwidth_slope: 1.008
        experts_memory: 1.019
        prefill_attention: 0.9888
        decode_memory: 0.9974
    sglang:
      timed_on:
      - {models: 6}
      rows: 84
      precisions: [bf16, fp8, int8, int4]
      kernels: [matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        decoding: [bf16, fp8, int8, int4]
      most_weights: 65525 MB
      least_macs: 596213760
      most_macs: 1.67276052e+11
      least_batch: 1
      most_batch: 1
      spread:
        calibrated: 1.238
      factors:
        launch: 1.126
        contraction_launch: 1.123
        memory: 1.007
        streaming: 1.014
        matmul: 1.019
        tail: 1.003
        unpack: 0.99
        attention: 0.9771
        graph_launch: 1.204
        packed_matmul: 0.9802
        narrow_streaming: 1.005
        bandwidth_slope: 1.019
        experts_memory: 1.043
        prefill_attention: 0.975
        decode_memory: 0.9941
