# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  l40s:
    any:
      factors:
        launch: 0.9855
        memory: 0.9419
        cache: 1.021
        issue: 1.009
        energy: 1.252
        lone_energy: 0.9878
        contraction: 1.004
        half: 1.06
        fp8: 1.026
        int8: 0.9241
        tail_slope: 1.002
        matmul_memory: 0.9781
        attention: 1.006
        attention_memory: 0.9849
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
        launch: 0.9501
        contraction_launch: 0.9413
        memory: 0.9941
        streaming: 0.9939
        energy: 1.143
        process_slope: 0.9974
        contraction: 1.004
        half: 1.013
        int8: 0.9908
        matmul: 0.9955
        tail: 1.004
        tail_slope: 1.004
        matmul_memory: 0.9605
        attention: 1.024
        attention_memory: 0.9788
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
        calibrated: 1.185
      factors:
        launch: 0.9647
        contraction_launch: 0.9566
        memory: 0.9943
        streaming: 0.9944
        energy: 1.127
        process_slope: 0.9977
        half: 1.012
        int8: 0.9895
        matmul: 0.9779
        tail: 1.004
        tail_slope: 1.004
        matmul_memory: 0.9611
        attention: 1.024
        attention_memory: 0.9779
        norm_memory: 0.9911
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.056
        contraction_launch: 1.069
        memory: 1.005
        streaming: 1.012
        energy: 0.9724
        lone_energy: 0.8955
        contraction: 0.9964
        half: 0.9898
        fp8: 1.006
        matmul: 1.023
        tail: 0.9904
        tail_slope: 0.9969
        matmul_memory: 1.031
        attention: 0.9657
        attention_memory: 1.01
