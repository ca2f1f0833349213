# Written by scripts/fit.
version: 1
calibrations:
  a100-sxm-40:
    any:
      factors:
        launch: 1.022
        memory: 0.9885
        issue: 0.9899
        contraction: 0.9691
        half: 0.9876
        int8: 0.9871
        matmul: 0.9682
        feed: 0.9962
        tail: 0.9978
        attention: 1.018
    tensorrt:
      rows: 80
      precisions: [fp16, int8]
      kernels: [matmul, attention, layer-norm, elementwise]
      least_macs: 1.11742157e+10
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.128
      factors:
        host: 0.9844
        launch: 1.05
        contraction_launch: 1.046
        issue: 0.9975
        contraction: 0.9922
        half: 0.9969
        int8: 0.9968
        matmul: 0.9299
        tile_start: 0.9774
        feed: 0.9915
        tail: 0.9951
        attention: 1.042
        attention_memory: 0.9897
        norm_memory: 0.997
