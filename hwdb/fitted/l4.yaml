# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  l4:
    any:
      factors:
        launch: 0.9819
        memory: 0.9469
        streaming: 0.9735
        energy: 1.004
        lone_energy: 1.014
        contraction: 1.064
        fp32: 1.012
        half: 0.9747
        int8: 1.077
        matmul: 1.029
        batched_memory: 0.9975
        elementwise_memory: 1.007
        softmax_memory: 0.998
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
        calibrated: 1.142
      factors:
        energy: 1.131
        process_slope: 0.9979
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
        calibrated: 1.143
      factors:
        memory: 1.002
        energy: 1.116
        lone_energy: 1.13
        contraction: 1.003
        fp32: 1.003
        matmul: 1.008
        batched_matmul: 1.003
        batched_memory: 0.9945
        elementwise_memory: 1.022
        softmax_memory: 0.9943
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
        calibrated: 1.104
      factors:
        launch: 0.9591
        contraction_launch: 0.9519
        memory: 0.9915
        streaming: 0.9904
        energy: 0.7956
        process_slope: 1.003
        contraction: 1.013
        half: 0.9936
        int8: 1.019
        matmul: 1.055
        tail: 1.01
