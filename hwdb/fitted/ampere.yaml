# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  ampere:
    any:
      factors:
        launch: 1.069
        memory: 0.9922
        streaming: 1.01
        cache: 1.034
        issue: 1.017
        energy: 0.9936
        contraction: 0.9783
        half: 1.02
        int8: 0.97
        matmul: 0.9619
        feed: 0.996
        tail: 1.04
        unaligned: 0.9772
        matmul_memory: 1.045
        batched_memory: 1.009
        unaligned_memory: 1.025
        conv: 0.9581
        pointwise_conv: 0.9603
        stem_conv: 1.026
        conv_memory: 1.029
        stem_memory: 0.9978
        conv_layout: 1.029
        pointwise_layout: 0.9839
        pointwise_odd_layout: 1.034
        channel_padding: 0.9678
        grouped_conv: 0.9729
        grouped_odd: 0.9867
        depthwise: 1.011
        depthwise_nhwc: 0.9684
        depthwise_nhwc_slope: 0.9978
        depthwise_nhwc_output: 0.9939
        depthwise_memory: 1.094
        attention: 1.075
        attention_mask: 0.9755
        strided: 0.9644
        transposed: 0.9903
        reduce_across: 0.998
        pool_nhwc: 1.007
        interpolate: 0.9965
        concat: 1.006
        norm_row: 1.011
        elementwise_memory: 0.9895
        transposed_memory: 0.9962
        batch_norm_memory: 1.003
        concat_memory: 1.002
        copy_memory: 0.9976
