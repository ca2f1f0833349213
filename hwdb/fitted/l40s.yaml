# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  l40s:
    any:
      factors:
        launch: 0.9801
        memory: 0.9415
        cache: 1.021
        issue: 1.008
        energy: 1.242
        lone_energy: 0.9879
        contraction: 1.005
        half: 1.063
        fp8: 1.025
        int8: 0.9236
        tail_slope: 1.002
        matmul_memory: 0.9774
        attention_memory: 0.9864
        norm_memory: 0.9934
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
        calibrated: 1.194
      factors:
        launch: 0.9405
        contraction_launch: 0.9317
        memory: 0.9941
        streaming: 0.9941
        energy: 1.138
        process_slope: 0.9975
        contraction: 1.005
        half: 1.015
        int8: 0.9908
        tail: 1.008
        tail_slope: 1.004
        matmul_memory: 0.9601
        attention: 1.022
        attention_memory: 0.9794
        norm_memory: 0.991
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
        calibrated: 1.187
      factors:
        launch: 0.9578
        contraction_launch: 0.9496
        memory: 0.9943
        streaming: 0.9946
        energy: 1.123
        process_slope: 0.9978
        half: 1.013
        int8: 0.9894
        matmul: 0.9814
        tail: 1.007
        tail_slope: 1.004
        matmul_memory: 0.9608
        attention: 1.022
        attention_memory: 0.9785
        norm_memory: 0.9908
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.061
        contraction_launch: 1.077
        memory: 1.005
        streaming: 1.012
        energy: 0.972
        lone_energy: 0.8959
        contraction: 0.9946
        half: 0.9883
        fp8: 1.006
        matmul: 1.02
        tail: 0.9886
        tail_slope: 0.9967
        matmul_memory: 1.03
        attention: 0.9606
        attention_memory: 1.012
