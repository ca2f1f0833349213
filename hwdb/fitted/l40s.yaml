# Written by scripts/fit.
version: 1
calibrations:
  l40s:
    any:
      factors:
        host: 0.9795
        launch: 0.9595
        memory: 0.9837
        streaming: 1.004
        cache: 1.016
        issue: 1.005
        energy: 1.037
        contraction: 1.033
        half: 1.082
        fp8: 1.033
        int8: 0.9238
        matmul: 1.028
        tail: 0.9785
        matmul_memory: 0.9934
        attention: 1.015
        attention_memory: 1.003
        norm_memory: 0.9973
    tensorrt:
      rows: 80
      precisions: [fp16, int8]
      kernels: [matmul, attention, layer-norm, elementwise]
      least_macs: 1.11742157e+10
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.18
      factors:
        host: 0.8301
        matmul_call: 0.9747
        launch: 0.8726
        contraction_launch: 0.8563
        memory: 0.9935
        streaming: 0.9908
        energy: 1.036
        contraction: 0.9936
        half: 1.014
        int8: 0.9804
        matmul: 1.002
        feed: 0.9978
        tail: 0.9527
        matmul_memory: 0.9673
        attention: 1.012
        attention_memory: 0.9932
        norm_memory: 0.9926
    torch-eager:
      factors:
        launch: 1.044
        contraction_launch: 1.045
        memory: 1.005
        streaming: 1.011
        lone_energy: 0.9952
        contraction: 1.015
        half: 1.006
        fp8: 1.008
        matmul: 1.061
        matmul_memory: 1.018
        attention: 1.022
        attention_memory: 1.013
