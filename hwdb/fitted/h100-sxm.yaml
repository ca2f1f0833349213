# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  h100-sxm:
    any:
      factors:
        cache: 0.9971
        issue: 0.9933
        energy: 0.9799
        lone_energy: 0.9917
        contraction: 0.9767
        fp32: 1.013
        half: 0.9687
        fp8: 0.9979
        batched_matmul: 0.9954
        matmul_memory: 0.9893
        attention: 0.9935
        attention_score: 0.9965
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
        calibrated: 1.131
      factors:
        contraction: 1.004
        fp32: 1.004
        matmul: 1.014
        attention: 1.009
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
        calibrated: 1.136
      factors:
        contraction_launch: 0.9907
        energy: 0.9794
        lone_energy: 0.9276
        contraction: 0.9905
        half: 0.9921
        matmul: 0.9849
        batched_matmul: 0.9898
        feed: 0.9959
        matmul_memory: 0.9761
        attention: 0.9764
        attention_score: 0.9918
        attention_memory: 1.008
        elementwise_memory: 1.003
