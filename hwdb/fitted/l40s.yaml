# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  l40s:
    any:
      factors:
        launch: 0.9469
        memory: 0.9367
        streaming: 1.008
        cache: 1.014
        issue: 0.9455
        energy: 1.043
        lone_energy: 0.9955
        contraction: 1.044
        half: 1.071
        fp8: 1.031
        int8: 0.9456
        matmul: 1.035
        tail: 0.9849
        matmul_memory: 0.988
        batched_memory: 0.9783
        attention: 1.015
        softmax_memory: 0.9941
    tensorrt:
      timed_on:
      - {models: 4}
      rows: 80
      precisions: [fp16, int8]
      kernels: [matmul, batched-matmul, layer-norm, softmax, elementwise, copy]
      least_macs: 1.11742157e+10
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.28
      factors:
        launch: 0.8386
        contraction_launch: 0.8546
        memory: 0.9883
        streaming: 0.9913
        issue: 0.9844
        energy: 1.052
        contraction: 0.9941
        half: 1.009
        int8: 0.9861
        matmul: 1.017
        feed: 0.997
        tail: 0.9654
        matmul_memory: 0.9464
        batched_memory: 0.9518
        strided: 0.9654
        transposed: 0.9922
        softmax: 0.8379
        norm_memory: 0.9901
        softmax_memory: 0.9837
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.055
        contraction_launch: 1.068
        memory: 1.005
        streaming: 1.012
        energy: 0.9912
        lone_energy: 0.9601
        contraction: 1.017
        half: 1.009
        fp8: 1.008
        matmul: 1.062
        matmul_memory: 1.028
        attention: 1.033
