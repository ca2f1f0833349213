# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  l40s:
    any:
      factors:
        launch: 0.9755
        memory: 0.9658
        streaming: 1.003
        cache: 1.02
        issue: 1.005
        energy: 1.131
        lone_energy: 0.9921
        contraction: 1.032
        half: 1.089
        fp8: 1.028
        int8: 0.9219
        matmul: 1.02
        tail: 0.9908
        matmul_memory: 0.9896
        attention: 1.01
        attention_memory: 0.9876
        norm_memory: 0.9962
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
        calibrated: 1.2
      factors:
        launch: 0.9119
        contraction_launch: 0.8971
        memory: 0.9928
        streaming: 0.9924
        energy: 1.149
        process_slope: 0.9973
        half: 1.023
        int8: 0.9799
        matmul: 0.994
        feed: 0.9977
        tail: 0.9868
        matmul_memory: 0.9524
        attention: 1.031
        attention_memory: 0.971
        norm_memory: 0.9895
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.037
        contraction_launch: 1.037
        memory: 1.003
        streaming: 1.009
        energy: 0.9846
        lone_energy: 0.9315
        contraction: 1.006
        fp8: 1.007
        matmul: 1.052
        tail: 0.9925
        tail_slope: 0.998
        matmul_memory: 1.025
        attention: 0.9914
