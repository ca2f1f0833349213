# Written by scripts/fit.
version: 1
calibrations:
  l4:
    any:
      factors:
        launch: 0.9824
        memory: 0.9705
        streaming: 0.9752
        energy: 1.008
        lone_energy: 1.009
        contraction: 1.04
        fp32: 1.01
        half: 0.9784
        int8: 1.051
        matmul: 1.02
        batched_memory: 1.003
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
        calibrated: 1.133
      factors:
        energy: 0.971
        matmul: 0.9966
    torch-eager:
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.127
      factors:
        memory: 1.004
        energy: 1.097
        lone_energy: 1.08
        contraction: 1.003
        fp32: 1.003
        matmul: 1.011
        batched_matmul: 1.005
        batched_memory: 1.012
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
        calibrated: 1.096
      factors:
        host: 0.9769
        launch: 0.9602
        contraction_launch: 0.9533
        memory: 0.9928
        streaming: 0.991
        energy: 0.9472
        contraction: 1.007
        half: 0.9946
        int8: 1.012
        matmul: 1.039
        tail: 1.009
