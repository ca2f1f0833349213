# Written by scripts/fit.
version: 1
calibrations:
  h100-sxm:
    any:
      factors:
        launch: 0.9957
        memory: 1.006
        streaming: 1.002
        cache: 0.9978
        issue: 0.9951
        energy: 0.9908
        lone_energy: 0.9949
        fp32: 1.044
        half: 0.9678
        fp8: 0.9924
        matmul: 1.008
        feed: 0.9971
        matmul_memory: 0.9874
        attention: 0.9929
        attention_score: 0.9973
        attention_memory: 1.005
    torch-compile:
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.127
      factors:
        contraction: 1.003
        fp32: 1.003
        matmul: 1.015
        batched_matmul: 1.006
    torch-eager:
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.13
      factors:
        launch: 0.9917
        contraction_launch: 0.9811
        energy: 0.9893
        lone_energy: 0.9547
        contraction: 0.9965
        fp32: 1.008
        half: 0.9918
        matmul: 1.004
        batched_matmul: 0.996
        feed: 0.9932
        tail: 1.003
        matmul_memory: 0.9718
        attention: 0.9841
        attention_score: 0.994
        attention_memory: 1.01
        elementwise_memory: 1.004
