# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  a100-sxm-80:
    any:
      factors:
        launch: 1.024
        memory: 1.024
        streaming: 1.023
        cache: 1.038
        issue: 0.9754
        energy: 0.9579
        lone_energy: 0.9901
        contraction: 0.9633
        half: 0.9652
        matmul: 0.9942
        tail: 0.9959
        matmul_memory: 1.008
        batched_memory: 0.9975
        attention: 0.9875
        attention_memory: 1.008
        strided: 0.9943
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
        calibrated: 1.146
      factors:
        launch: 0.9761
        contraction_launch: 0.9842
        issue: 0.9954
        energy: 1.004
        contraction: 1.003
        half: 1.003
        matmul: 1.022
        batched_memory: 0.9936
        strided: 0.9633
        softmax: 0.9749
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
        calibrated: 1.146
      factors:
        launch: 1.103
        contraction_launch: 1.075
        energy: 0.9767
        contraction: 0.9868
        half: 0.9881
        matmul: 0.9322
        tail: 1.002
        strided: 0.9476
        softmax: 1.028
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.9807
        contraction_launch: 0.97
        memory: 1.003
        streaming: 1.008
        energy: 0.9766
        lone_energy: 0.9147
        matmul: 1.036
        feed: 1.003
        tail: 0.9929
        matmul_memory: 1.019
        attention: 0.9722
        attention_memory: 1.019
