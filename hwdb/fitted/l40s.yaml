# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  l40s:
    any:
      factors:
        launch: 0.98
        memory: 0.9421
        cache: 1.02
        issue: 1.008
        energy: 1.244
        lone_energy: 0.9881
        contraction: 1.006
        half: 1.064
        fp8: 1.026
        int8: 0.923
        tail_slope: 1.002
        matmul_memory: 0.978
        attention: 1.004
        attention_memory: 0.9854
        norm_memory: 0.9937
    tensorrt:
      timed_on:
      - {models: 4}
      rows: 80
      precisions: [fp16, int8]
      kernels: [matmul, attention, layer-norm, elementwise]
      sorts:
        dense: [fp16, int8]
      most_weights: 671 MB
      least_macs: 1.11742157e+10
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.19
      factors:
        launch: 0.9406
        contraction_launch: 0.9319
        memory: 0.9941
        streaming: 0.994
        energy: 1.139
        process_slope: 0.9975
        contraction: 1.005
        half: 1.015
        int8: 0.9907
        tail: 1.007
        tail_slope: 1.004
        matmul_memory: 0.9606
        attention: 1.023
        attention_memory: 0.9791
        norm_memory: 0.9913
    tensorrt-plugins:
      timed_on:
      - {models: 4}
      rows: 80
      precisions: [fp16, int8]
      kernels: [matmul, attention, layer-norm, elementwise]
      sorts:
        dense: [fp16, int8]
      most_weights: 671 MB
      least_macs: 1.11742157e+10
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.186
      factors:
        launch: 0.9579
        contraction_launch: 0.9497
        memory: 0.9944
        streaming: 0.9946
        energy: 1.123
        process_slope: 0.9978
        half: 1.012
        int8: 0.9894
        matmul: 0.9811
        tail: 1.006
        tail_slope: 1.004
        matmul_memory: 0.9611
        attention: 1.023
        attention_memory: 0.9783
        norm_memory: 0.9911
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.061
        contraction_launch: 1.076
        memory: 1.005
        streaming: 1.012
        energy: 0.9729
        lone_energy: 0.8975
        contraction: 0.9951
        half: 0.9886
        fp8: 1.006
        matmul: 1.018
        tail: 0.9886
        tail_slope: 0.9967
        matmul_memory: 1.03
        attention: 0.9651
        attention_memory: 1.01
