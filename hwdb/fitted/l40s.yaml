# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  l40s:
    any:
      factors:
        launch: 0.974
        memory: 0.9735
        streaming: 1.005
        cache: 1.019
        issue: 1.004
        energy: 1.122
        lone_energy: 0.993
        contraction: 1.035
        half: 1.092
        fp8: 1.028
        int8: 0.9221
        matmul: 1.021
        tail: 0.9918
        matmul_memory: 0.9886
        attention: 1.009
        norm_memory: 0.996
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
        calibrated: 1.201
      factors:
        launch: 0.9064
        contraction_launch: 0.8904
        memory: 0.9932
        streaming: 0.9929
        energy: 1.137
        process_slope: 0.9975
        contraction: 1.003
        half: 1.024
        int8: 0.9799
        feed: 0.9977
        tail: 0.9916
        matmul_memory: 0.9525
        attention: 1.028
        attention_memory: 0.9796
        norm_memory: 0.9889
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.04
        contraction_launch: 1.04
        memory: 1.004
        streaming: 1.009
        energy: 0.9866
        lone_energy: 0.9385
        contraction: 1.006
        fp8: 1.007
        matmul: 1.047
        tail: 0.9901
        tail_slope: 0.9978
        matmul_memory: 1.023
        attention: 0.9938
        attention_memory: 1.018
