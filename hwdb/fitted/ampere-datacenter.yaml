# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  ampere-datacenter:
    any:
      factors:
        launch: 1.102
        memory: 1.012
        streaming: 1.024
        cache: 1.033
        issue: 0.8513
        energy: 0.9939
        contraction: 0.9758
        fp32: 1.014
        tf32: 1.017
        half: 1.004
        int8: 0.9525
        matmul: 0.9312
        batched_matmul: 0.9295
        feed: 0.9856
        tail: 1.026
        tail_slope: 0.9968
        matmul_memory: 0.973
        batched_memory: 0.9797
        conv: 1.066
        pointwise_conv: 1.025
        conv_layout: 1.016
        attention: 1.007
        attention_memory: 1.028
        strided: 0.9589
        transposed: 0.9944
        softmax: 0.9117
        elementwise_memory: 1.008
