# Written by scripts/fit.
version: 1
calibrations:
  l4:
    any:
      factors:
        launch: 0.9878
        memory: 0.9828
        contraction: 1.05
        fp32: 1.04
        half: 0.9661
        int8: 1.044
        energy: 1.033
        matmul: 1.031
        batched_memory: 1.007
        elementwise_memory: 1.009
        weight_memory: 0.9797
    torch-compile:
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.131
    torch-eager:
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.135
      factors:
        memory: 1.005
        contraction: 1.01
        fp32: 1.01
        energy: 1.025
        process_slope: 0.9966
        matmul: 1.049
        batched_matmul: 1.005
        batched_memory: 1.017
        elementwise_memory: 1.027
    tensorrt:
      rows: 80
      precisions: [fp16, int8]
      kernels: [matmul, attention, layer-norm, elementwise]
      least_macs: 1.11742157e+10
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.098
      factors:
        host: 0.9855
        launch: 0.9717
        contraction_launch: 0.9648
        memory: 0.9934
        contraction: 1.002
        half: 0.9914
        int8: 1.011
        energy: 0.9827
        matmul: 1.02
        weight_memory: 0.9926
