# Written by scripts/fit.
version: 1
calibrations:
  a100-sxm-40:
    any:
      factors:
        host: 0.9968
        launch: 1.012
        memory: 0.9917
        cache: 0.9975
        issue: 0.9926
        energy: 1.011
        contraction: 0.9735
        half: 0.9898
        int8: 0.9893
        matmul: 0.9664
        feed: 0.9963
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
        calibrated: 1.131
      factors:
        host: 0.9716
        matmul_call: 0.9965
        launch: 1.027
        contraction_launch: 1.024
        energy: 1.011
        contraction: 0.9933
        half: 0.9974
        int8: 0.9973
        matmul: 0.926
        tile_start: 0.9853
        feed: 0.9916
        tail: 1.003
        attention: 1.045
        attention_memory: 0.9908
        norm_memory: 0.9973
