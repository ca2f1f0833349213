# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  a100-sxm-80:
    any:
      factors:
        launch: 1.025
        memory: 1.024
        streaming: 1.023
        cache: 1.038
        issue: 0.9772
        energy: 0.9574
        lone_energy: 0.9903
        contraction: 0.9629
        half: 0.9647
        matmul: 0.9945
        tail: 0.996
        matmul_memory: 1.008
        batched_memory: 0.998
        attention: 0.9867
        attention_memory: 1.008
        strided: 0.9948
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
        calibrated: 1.149
      factors:
        launch: 0.9774
        contraction_launch: 0.9849
        issue: 0.996
        energy: 1.004
        contraction: 1.003
        half: 1.003
        matmul: 1.019
        batched_memory: 0.9942
        strided: 0.9666
        softmax: 0.9768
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
        calibrated: 1.149
      factors:
        launch: 1.103
        contraction_launch: 1.075
        energy: 0.9764
        contraction: 0.9871
        half: 0.9885
        matmul: 0.9337
        tail: 1.002
        strided: 0.9512
        softmax: 1.03
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.98
        contraction_launch: 0.969
        memory: 1.003
        streaming: 1.008
        energy: 0.9767
        lone_energy: 0.9157
        matmul: 1.038
        feed: 1.003
        tail: 0.993
        matmul_memory: 1.018
        attention: 0.9704
        attention_memory: 1.019
