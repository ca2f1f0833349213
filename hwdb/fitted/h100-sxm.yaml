# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  h100-sxm:
    any:
      factors:
        cache: 0.9965
        issue: 0.9923
        energy: 0.9805
        lone_energy: 0.9919
        contraction: 0.9755
        fp32: 1.013
        half: 0.9674
        batched_matmul: 0.9958
        matmul_memory: 0.9886
        attention: 0.992
        attention_score: 0.9954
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
        calibrated: 1.134
      factors:
        contraction: 1.003
        fp32: 1.003
        matmul: 1.013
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
        calibrated: 1.139
      factors:
        contraction_launch: 0.9911
        issue: 0.998
        energy: 0.98
        lone_energy: 0.9294
        contraction: 0.9904
        half: 0.9918
        matmul: 0.9866
        batched_matmul: 0.9905
        feed: 0.9961
        matmul_memory: 0.9746
        attention: 0.9732
        attention_score: 0.9893
        attention_memory: 1.007
        elementwise_memory: 1.003
