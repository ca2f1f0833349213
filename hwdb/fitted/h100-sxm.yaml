# Written by scripts/fit.
version: 1
calibrations:
  h100-sxm:
    any:
      factors:
        launch: 0.9961
        memory: 1.006
        streaming: 1.002
        issue: 0.9952
        energy: 0.9896
        lone_energy: 0.9948
        fp32: 1.042
        half: 0.9699
        fp8: 0.9929
        matmul: 1.008
        feed: 0.9973
        matmul_memory: 0.9894
        attention: 0.9928
        attention_score: 0.9967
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
        calibrated: 1.121
      factors:
        contraction: 1.003
        fp32: 1.003
        matmul: 1.014
        batched_matmul: 1.005
    torch-eager:
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.125
      factors:
        launch: 0.9921
        contraction_launch: 0.9786
        issue: 0.9979
        energy: 0.9884
        lone_energy: 0.9538
        contraction: 0.9969
        fp32: 1.007
        half: 0.9924
        matmul: 1.004
        batched_matmul: 0.9979
        feed: 0.9936
        tail: 1.003
        matmul_memory: 0.9763
        attention: 0.9839
        attention_score: 0.9926
        attention_memory: 1.011
        elementwise_memory: 1.003
