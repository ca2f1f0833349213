# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  h100-sxm:
    any:
      factors:
        launch: 0.9957
        memory: 0.9935
        cache: 0.9962
        issue: 0.9839
        energy: 0.9763
        lone_energy: 0.9903
        contraction: 0.9911
        fp32: 1.026
        half: 0.9727
        fp8: 0.9964
        matmul: 1.002
        feed: 0.9979
        matmul_memory: 0.9877
        attention: 0.9944
        attention_score: 0.9974
        attention_memory: 1.003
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
        calibrated: 1.172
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
        launch: 0.9912
        contraction_launch: 0.9747
        issue: 0.9954
        energy: 0.9761
        lone_energy: 0.9158
        contraction: 0.9977
        fp32: 1.006
        half: 0.9931
        matmul: 1.003
        feed: 0.9953
        tail_slope: 1.002
        matmul_memory: 0.9726
        attention: 0.9874
        attention_score: 0.9941
        attention_memory: 1.007
