# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  volta:
    any:
      factors:
        launch: 1.065
        memory: 0.9973
        issue: 0.9918
        energy: 1.006
        contraction: 0.9917
        fp32: 0.9635
        half: 1.144
        int8: 0.8999
        matmul: 0.9853
        batched_matmul: 1.003
        tail: 0.9258
        tail_slope: 0.976
        batched_memory: 1.029
        conv: 1.01
        pointwise_conv: 0.9643
        stem_conv: 0.977
        winograd: 0.9834
        conv_memory: 0.9896
        stem_memory: 0.9918
        grouped_fp32: 1.027
        attention: 1.135
        strided: 0.9849
        softmax: 1.021
