# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  a100-sxm-80:
    any:
      factors:
        launch: 1.032
        memory: 1.025
        streaming: 1.024
        cache: 1.041
        issue: 0.9555
        energy: 0.9603
        lone_energy: 0.9889
        contraction: 0.9816
        half: 0.9835
        matmul: 0.9964
        matmul_memory: 1.011
        batched_memory: 0.9938
        attention: 0.9946
        attention_memory: 1.011
        strided: 0.992
        softmax: 0.9976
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
        calibrated: 1.153
      factors:
        launch: 0.9788
        contraction_launch: 0.9856
        issue: 0.9934
        contraction: 1.003
        half: 1.002
        matmul: 1.017
        batched_memory: 0.9916
        strided: 0.9378
        softmax: 0.9705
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
        calibrated: 1.153
      factors:
        launch: 1.068
        contraction_launch: 1.057
        issue: 0.9953
        energy: 0.9844
        contraction: 0.9858
        half: 0.9874
        matmul: 0.9316
        feed: 0.9909
        batched_memory: 0.9945
        strided: 0.9384
        softmax: 0.9919
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.026
        contraction_launch: 1.041
        memory: 1.004
        streaming: 1.009
        energy: 0.9741
        lone_energy: 0.9042
        contraction: 1.007
        half: 1.006
        matmul: 1.047
        feed: 1.005
        matmul_memory: 1.027
        attention: 0.9879
        attention_memory: 1.026
