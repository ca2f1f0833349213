# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  l4:
    any:
      factors:
        launch: 0.9722
        memory: 0.9313
        streaming: 0.9648
        energy: 0.9413
        lone_energy: 1.015
        contraction: 1.058
        fp32: 1.016
        half: 0.9512
        int8: 1.094
        matmul: 1.031
        tail: 1.013
        batched_memory: 1.004
        elementwise_memory: 1.008
    torch-compile:
      timed_on:
      - {models: 2}
      rows: 4
      precisions: [fp32]
      kernels: [matmul, attention, layer-norm, elementwise]
      sorts:
        dense: [fp32]
      most_weights: 3098 MB
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.135
      factors:
        energy: 1.12
        process_slope: 0.998
    torch-eager:
      timed_on:
      - {models: 2}
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      sorts:
        dense: [fp32]
      most_weights: 3098 MB
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.133
      factors:
        memory: 1.003
        energy: 1.088
        lone_energy: 1.142
        contraction: 1.003
        fp32: 1.003
        matmul: 1.009
        batched_matmul: 1.005
        batched_memory: 1.008
        elementwise_memory: 1.024
        softmax_memory: 0.996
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
        calibrated: 1.095
      factors:
        launch: 0.9654
        contraction_launch: 0.9614
        memory: 0.9943
        streaming: 0.9933
        energy: 0.8809
        process_slope: 1.002
        contraction: 1.007
        half: 0.9941
        int8: 1.013
        matmul: 1.039
        tail: 1.012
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
        calibrated: 1.096
      factors:
        launch: 0.9717
        contraction_launch: 0.9683
        memory: 0.9944
        streaming: 0.9938
        energy: 0.8767
        process_slope: 1.002
        contraction: 1.003
        half: 0.9934
        int8: 1.01
        matmul: 1.018
        tail: 1.014
