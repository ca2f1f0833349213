# Written by scripts/fit.
version: 1
calibrations:
  a100-sxm-40:
    any:
      factors:
        launch: 1.014
        memory: 0.9915
        cache: 0.9976
        issue: 0.993
        energy: 1.013
        contraction: 0.9737
        half: 0.9913
        int8: 0.9881
        matmul: 0.9665
        feed: 0.9962
        attention: 1.02
    tensorrt:
      rows: 80
      precisions: [fp16, int8]
      kernels: [matmul, attention, layer-norm, elementwise]
      least_macs: 1.11742157e+10
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.13
      factors:
        host: 0.9832
        launch: 1.032
        contraction_launch: 1.029
        energy: 1.013
        contraction: 0.9934
        half: 0.9978
        int8: 0.997
        matmul: 0.9262
        tile_start: 0.9847
        feed: 0.9914
        tail: 1.003
        attention: 1.045
        attention_memory: 0.9901
        norm_memory: 0.9972
