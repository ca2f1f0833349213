# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  l4:
    any:
      factors:
        launch: 0.9743
        memory: 0.9363
        streaming: 0.9763
        issue: 0.9721
        energy: 1.036
        lone_energy: 1.008
        contraction: 1.015
        fp32: 1.027
        half: 1.005
        int8: 0.9853
        tail: 1.006
        batched_memory: 0.9776
        elementwise_memory: 1.01
        softmax_memory: 0.9969
    torch-compile:
      timed_on:
      - {models: 2}
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.18
      factors:
        energy: 1.079
        matmul: 1.002
    torch-eager:
      timed_on:
      - {models: 2}
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.176
      factors:
        memory: 1.006
        energy: 1.27
        lone_energy: 1.07
        process_slope: 0.997
        contraction: 1.006
        fp32: 1.006
        matmul: 1.019
        batched_matmul: 1.013
        elementwise_memory: 1.031
        softmax_memory: 1.005
    tensorrt:
      timed_on:
      - {models: 4}
      rows: 80
      precisions: [fp16, int8]
      kernels: [matmul, batched-matmul, layer-norm, softmax, elementwise, copy]
      least_macs: 1.11742157e+10
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.218
      factors:
        launch: 0.9425
        contraction_launch: 0.9381
        memory: 0.987
        streaming: 0.9914
        issue: 0.9894
        energy: 0.7559
        contraction: 0.9972
        int8: 0.9963
        matmul: 0.9817
        tail: 1.009
        matmul_memory: 0.9344
        batched_memory: 0.9489
        softmax: 0.8441
        softmax_memory: 0.9865
