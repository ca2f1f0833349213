# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  h100-sxm:
    any:
      factors:
        launch: 0.9947
        memory: 0.9965
        streaming: 0.998
        cache: 0.9937
        issue: 0.9932
        energy: 0.98
        lone_energy: 0.9908
        contraction: 1.003
        fp32: 1.051
        half: 0.9638
        fp8: 0.9938
        matmul: 1.01
        feed: 0.9973
        matmul_memory: 0.9864
        attention: 0.9974
        attention_score: 0.9968
        attention_memory: 1.003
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
        calibrated: 1.14
      factors:
        contraction: 1.009
        fp32: 1.009
        matmul: 1.038
        attention: 1.015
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
        calibrated: 1.144
      factors:
        launch: 0.9887
        contraction_launch: 0.9762
        energy: 0.979
        lone_energy: 0.92
        contraction: 0.992
        fp32: 1.004
        half: 0.9908
        matmul: 0.9849
        feed: 0.9931
        matmul_memory: 0.9697
        attention: 0.9794
        attention_score: 0.9923
        attention_memory: 1.007
        elementwise_memory: 1.002
