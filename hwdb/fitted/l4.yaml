# Written by scripts/fit.
version: 1
calibrations:
  l4:
    any:
      factors:
        launch: 0.9837
        memory: 0.9715
        streaming: 0.9758
        energy: 1.011
        lone_energy: 1.009
        contraction: 1.04
        fp32: 1.011
        half: 0.9778
        int8: 1.051
        matmul: 1.02
        batched_memory: 1.006
        elementwise_memory: 1.008
    torch-compile:
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.128
      factors:
        energy: 0.9717
        matmul: 0.9969
    torch-eager:
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.122
      factors:
        memory: 1.004
        energy: 1.098
        lone_energy: 1.087
        contraction: 1.003
        fp32: 1.003
        matmul: 1.01
        batched_matmul: 1.005
        batched_memory: 1.016
        elementwise_memory: 1.024
    tensorrt:
      rows: 80
      precisions: [fp16, int8]
      kernels: [matmul, attention, layer-norm, elementwise]
      least_macs: 1.11742157e+10
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.095
      factors:
        host: 0.983
        launch: 0.963
        contraction_launch: 0.9551
        memory: 0.9928
        streaming: 0.9912
        energy: 0.9474
        contraction: 1.007
        half: 0.9944
        int8: 1.013
        matmul: 1.038
        tail: 1.009
