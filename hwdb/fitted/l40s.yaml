# Written by scripts/fit.
version: 1
calibrations:
  l40s:
    any:
      factors:
        host: 0.9872
        launch: 0.9554
        memory: 0.9828
        streaming: 1.005
        cache: 1.015
        issue: 1.006
        energy: 1.033
        contraction: 1.035
        half: 1.084
        fp8: 1.032
        int8: 0.9257
        matmul: 1.027
        tail: 0.9808
        matmul_memory: 0.993
        attention: 1.015
        attention_memory: 1.002
        norm_memory: 0.997
    tensorrt:
      rows: 80
      precisions: [fp16, int8]
      kernels: [matmul, attention, layer-norm, elementwise]
      least_macs: 1.11742157e+10
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.179
      factors:
        host: 0.8909
        matmul_call: 0.9872
        launch: 0.8634
        contraction_launch: 0.8441
        memory: 0.9935
        streaming: 0.991
        energy: 1.033
        contraction: 0.994
        half: 1.014
        int8: 0.9809
        feed: 0.9975
        tail: 0.9595
        matmul_memory: 0.9672
        attention: 1.01
        attention_memory: 0.9919
        norm_memory: 0.9918
    torch-eager:
      factors:
        launch: 1.045
        contraction_launch: 1.047
        memory: 1.005
        streaming: 1.011
        lone_energy: 0.9955
        contraction: 1.015
        half: 1.006
        fp8: 1.008
        matmul: 1.062
        tail: 0.9977
        matmul_memory: 1.018
        attention: 1.024
        attention_memory: 1.013
