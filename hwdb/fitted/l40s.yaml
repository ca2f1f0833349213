# Written by scripts/fit.
version: 1
calibrations:
  l40s:
    any:
      factors:
        host: 0.9795
        launch: 0.9598
        memory: 0.9841
        cache: 1.016
        issue: 1.005
        contraction: 1.032
        half: 1.082
        fp8: 1.033
        int8: 0.9238
        energy: 1.037
        matmul: 1.028
        tail: 0.9785
        matmul_memory: 0.9933
        attention: 1.015
        attention_memory: 1.003
        norm_memory: 0.9974
        streaming: 1.005
    tensorrt:
      rows: 80
      precisions: [fp16, int8]
      kernels: [matmul, attention, layer-norm, elementwise]
      least_macs: 1.11742157e+10
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.156
      factors:
        host: 0.8303
        matmul_call: 0.9747
        launch: 0.8731
        contraction_launch: 0.8566
        memory: 0.9936
        contraction: 0.9936
        half: 1.014
        int8: 0.9804
        energy: 1.037
        matmul: 1.002
        feed: 0.9978
        tail: 0.9527
        matmul_memory: 0.9671
        attention: 1.012
        attention_memory: 0.9935
        norm_memory: 0.9927
        streaming: 0.9908
    torch-eager:
      factors:
        launch: 1.044
        contraction_launch: 1.045
        memory: 1.005
        contraction: 1.014
        half: 1.006
        fp8: 1.008
        matmul: 1.061
        matmul_memory: 1.019
        attention: 1.022
        attention_memory: 1.013
        streaming: 1.011
        lone_energy: 0.9944
