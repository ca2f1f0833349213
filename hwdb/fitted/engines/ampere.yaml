version: 1
calibrations:
  engines/ampere:
    any:
      factors:
        launch: 0.9527
        memory: 0.9842
        streaming: 0.9727
        contraction: 1.032
        half: 1.032
        matmul: 0.9421
        tail: 0.997
        attention: 1.114
        packed_matmul: 0.9436
        narrow_streaming: 0.9884
        short_streaming: 0.9928
        width_slope: 0.9972
        bandwidth_slope: 1.011
        prefill_attention: 1.117
        decode_memory: 1.018
        few_heads_slope: 1.004
