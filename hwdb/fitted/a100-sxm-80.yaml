# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  a100-sxm-80:
    any:
      factors:
        launch: 1.024
        memory: 1.025
        streaming: 1.023
        cache: 1.038
        issue: 0.9756
        energy: 0.9545
        lone_energy: 0.9889
        contraction: 0.9634
        half: 0.9651
        matmul: 0.995
        tail: 0.9959
        matmul_memory: 1.008
        batched_memory: 0.9976
        attention: 0.9867
        attention_memory: 1.009
        strided: 0.9945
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
        launch: 0.9764
        contraction_launch: 0.9844
        issue: 0.9955
        energy: 1.004
        contraction: 1.003
        half: 1.003
        matmul: 1.022
        batched_memory: 0.9936
        strided: 0.9649
        softmax: 0.9745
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
        launch: 1.099
        contraction_launch: 1.072
        energy: 0.976
        contraction: 0.9871
        half: 0.9884
        matmul: 0.9338
        strided: 0.949
        softmax: 1.028
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.9835
        contraction_launch: 0.9744
        memory: 1.003
        streaming: 1.008
        energy: 0.9736
        lone_energy: 0.9043
        matmul: 1.036
        feed: 1.003
        tail: 0.9932
        matmul_memory: 1.02
        attention: 0.9703
        attention_memory: 1.02
