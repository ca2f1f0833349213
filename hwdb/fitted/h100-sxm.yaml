# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  h100-sxm:
    any:
      factors:
        launch: 0.9944
        cache: 0.994
        issue: 0.9963
        energy: 0.981
        lone_energy: 0.9909
        contraction: 0.9967
        fp32: 1.046
        half: 0.9642
        fp8: 0.9932
        matmul: 1.009
        feed: 0.9971
        tail: 0.9978
        matmul_memory: 0.9869
        attention: 0.9919
        attention_score: 0.9967
        attention_memory: 1.005
    torch-compile:
      timed_on:
      - {models: 2}
      rows: 4
      precisions: [fp32]
      kernels: [matmul, batched-matmul, layer-norm, softmax, elementwise, copy]
      sorts:
        dense: [fp32]
      most_weights: 3098 MB
      least_macs: 1.34003818e+12
      most_macs: 7.0982828e+12
      least_batch: 4
      most_batch: 16
      spread:
        calibrated: 1.139
      factors:
        contraction: 1.004
        fp32: 1.004
        matmul: 1.023
        batched_matmul: 1.007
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
        calibrated: 1.141
      factors:
        launch: 0.9889
        contraction_launch: 0.9756
        energy: 0.9795
        lone_energy: 0.9213
        contraction: 0.9947
        fp32: 1.007
        half: 0.9909
        batched_matmul: 0.9975
        feed: 0.9928
        matmul_memory: 0.9708
        attention: 0.9818
        attention_score: 0.9925
        attention_memory: 1.012
        elementwise_memory: 1.002
