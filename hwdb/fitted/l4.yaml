# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  l4:
    any:
      factors:
        launch: 0.9725
        memory: 0.9359
        streaming: 0.9651
        energy: 0.9385
        lone_energy: 1.014
        contraction: 1.058
        fp32: 1.016
        half: 0.9493
        int8: 1.095
        matmul: 1.032
        tail: 1.013
        batched_memory: 1.007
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
        calibrated: 1.138
      factors:
        energy: 1.118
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
        calibrated: 1.135
      factors:
        memory: 1.004
        energy: 1.089
        lone_energy: 1.134
        contraction: 1.003
        fp32: 1.003
        matmul: 1.009
        batched_matmul: 1.006
        batched_memory: 1.016
        elementwise_memory: 1.024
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
        calibrated: 1.097
      factors:
        launch: 0.9655
        contraction_launch: 0.9612
        memory: 0.9943
        streaming: 0.9934
        energy: 0.88
        process_slope: 1.002
        contraction: 1.007
        half: 0.9938
        int8: 1.013
        matmul: 1.04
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
        calibrated: 1.097
      factors:
        launch: 0.9722
        contraction_launch: 0.9686
        memory: 0.9944
        streaming: 0.9939
        energy: 0.8759
        process_slope: 1.002
        contraction: 1.003
        half: 0.9932
        int8: 1.01
        matmul: 1.019
        tail: 1.014
