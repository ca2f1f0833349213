# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  ampere:
    any:
      factors:
        launch: 1.091
        memory: 0.9918
        cache: 1.066
        issue: 1.007
        energy: 1.004
        contraction: 0.9625
        tf32: 1.002
        half: 0.9889
        int8: 0.9747
        matmul: 0.9494
        batched_matmul: 0.9958
        feed: 1.003
        tail: 1.055
        unaligned: 0.9792
        matmul_memory: 1.048
        batched_memory: 1.04
        unaligned_memory: 1.031
        conv: 0.9678
        pointwise_conv: 0.9708
        stem_conv: 1.019
        conv_memory: 1.041
        stem_memory: 1.01
        conv_layout: 1.029
        pointwise_layout: 0.9865
        pointwise_odd_layout: 1.038
        channel_padding: 0.9665
        grouped_conv: 0.9681
        grouped_nhwc: 0.9974
        grouped_odd: 0.9821
        depthwise: 1.02
        depthwise_nhwc: 0.964
        depthwise_nhwc_slope: 0.9975
        depthwise_nhwc_output: 0.9929
        depthwise_memory: 1.078
        attention: 1.029
        attention_mask: 0.9816
        strided: 0.964
        transposed: 0.9965
        reduce_across: 0.9962
        pool_nhwc: 1.013
        fused_index: 1.003
        concat: 1.005
        norm_row: 1.023
        elementwise_memory: 0.9925
        transposed_memory: 0.9931
        concat_memory: 1.003
