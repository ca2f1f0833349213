# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  a100-sxm-80:
    any:
      factors:
        launch: 1.031
        memory: 1.023
        streaming: 1.023
        cache: 1.041
        issue: 0.9517
        energy: 0.9557
        lone_energy: 0.9875
        contraction: 0.98
        half: 0.9817
        matmul: 0.9978
        matmul_memory: 1.011
        batched_memory: 0.9938
        attention: 0.992
        attention_memory: 1.01
        strided: 0.9916
        softmax: 0.9977
    onnxruntime:
      timed_on:
      - {models: 3}
      rows: 9
      precisions: [fp16]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      sorts:
        dense: [fp16]
      most_weights: 669 MB
      least_macs: 1.86878362e+09
      most_macs: 1.97140257e+12
      least_batch: 1
      most_batch: 16
      spread:
        calibrated: 1.155
      factors:
        launch: 0.9789
        contraction_launch: 0.9858
        issue: 0.993
        contraction: 1.003
        half: 1.003
        matmul: 1.019
        batched_memory: 0.9913
        strided: 0.9346
        softmax: 0.97
    tensorrt:
      timed_on:
      - {models: 3}
      rows: 9
      precisions: [fp16]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      sorts:
        dense: [fp16]
      most_weights: 669 MB
      least_macs: 1.86878362e+09
      most_macs: 1.97140257e+12
      least_batch: 1
      most_batch: 16
      spread:
        calibrated: 1.155
      factors:
        launch: 1.067
        contraction_launch: 1.056
        issue: 0.9949
        energy: 0.9826
        contraction: 0.9853
        half: 0.9869
        matmul: 0.9299
        feed: 0.9907
        tail: 0.9975
        batched_memory: 0.9949
        strided: 0.9344
        softmax: 0.9933
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.026
        contraction_launch: 1.042
        memory: 1.003
        streaming: 1.008
        energy: 0.971
        lone_energy: 0.8928
        contraction: 1.007
        half: 1.006
        matmul: 1.051
        feed: 1.005
        tail: 1.003
        matmul_memory: 1.026
        attention: 0.9821
        attention_memory: 1.023
