# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  a100-sxm-80:
    any:
      factors:
        launch: 1.064
        memory: 1.03
        streaming: 1.024
        cache: 1.055
        issue: 1.068
        energy: 0.9614
        lone_energy: 0.9863
        contraction: 1.015
        half: 1.014
        matmul: 1.006
        tail: 1.002
        matmul_memory: 1.014
        attention_memory: 1.012
        strided: 0.995
        softmax: 1.019
    onnxruntime:
      timed_on:
      - {models: 3}
      rows: 9
      precisions: [fp16]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      least_macs: 1.86878362e+09
      most_macs: 1.97140257e+12
      least_batch: 1
      most_batch: 16
      spread:
        calibrated: 1.201
      factors:
        launch: 0.983
        contraction_launch: 0.9881
        issue: 0.9895
        matmul: 1.012
        strided: 0.9139
        softmax: 0.943
    tensorrt:
      timed_on:
      - {models: 3}
      rows: 9
      precisions: [fp16]
      kernels: [matmul, batched-matmul, layer-norm, softmax, gather, elementwise, copy]
      least_macs: 1.86878362e+09
      most_macs: 1.97140257e+12
      least_batch: 1
      most_batch: 16
      spread:
        calibrated: 1.217
      factors:
        launch: 1.145
        contraction_launch: 1.128
        issue: 1.027
        energy: 0.9915
        matmul: 0.9787
        tail: 1.01
        batched_memory: 1.004
        strided: 1.01
        softmax: 1.429
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.021
        contraction_launch: 1.034
        memory: 1.004
        streaming: 1.009
        energy: 0.969
        lone_energy: 0.8834
        contraction: 1.004
        half: 1.003
        matmul: 1.023
        feed: 1.002
        matmul_memory: 1.029
        attention: 0.9975
        attention_memory: 1.028
