# Written by scripts/fit.
version: 1
calibrations:
  l40s:
    any:
      factors:
        host: 0.9892
        launch: 0.9514
        memory: 0.9779
        cache: 1.002
        issue: 1.009
        contraction: 1.019
        half: 1.067
        fp8: 1.037
        int8: 0.9207
        energy: 1.006
        matmul: 1.019
        tail: 0.9761
        tail_slope: 0.9974
        matmul_memory: 0.989
        attention: 1.018
        attention_memory: 1.005
        norm_memory: 0.9974
        weight_memory: 0.9964
    tensorrt:
      rows: 80
      precisions: [fp16, int8]
      kernels: [matmul, attention, layer-norm, elementwise]
      least_macs: 1.11742157e+10
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.191
      factors:
        host: 0.9071
        matmul_call: 0.9901
        launch: 0.8683
        contraction_launch: 0.8498
        memory: 0.9944
        contraction: 0.9936
        half: 1.015
        int8: 0.9796
        matmul: 1.016
        tail: 0.936
        tail_slope: 0.9925
        matmul_memory: 0.9684
        attention: 1.015
        attention_memory: 0.993
        norm_memory: 0.9927
        weight_memory: 0.9926
    torch-eager:
      factors:
        launch: 1.03
        contraction_launch: 1.047
        memory: 1.003
        contraction: 1.011
        fp8: 1.009
        matmul: 1.026
        tail: 1.012
        matmul_memory: 1.007
        attention: 1.026
        attention_memory: 1.018
        weight_memory: 1.006
