# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  ada:
    any:
      factors:
        launch: 0.7844
        memory: 0.9317
        streaming: 0.9854
        cache: 1.018
        issue: 1.031
        energy: 1.009
        process_slope: 0.9945
        byte_process_slope: 1.004
        contraction: 0.9828
        fp32: 1.027
        fp8: 1.031
        int8: 0.9317
        batched_matmul: 0.9893
        padding_slope: 0.9968
        feed: 0.998
        tail: 0.9611
        tail_slope: 1.004
        unaligned: 0.9794
        matmul_memory: 1.011
        batched_memory: 0.9112
        unaligned_memory: 1.006
        conv: 1.045
        pointwise_conv: 0.9875
        conv_memory: 1.031
        stem_memory: 1.011
        conv_layout: 0.9366
        pointwise_layout: 0.9525
        pointwise_odd_layout: 0.9298
        channel_padding: 0.9885
        grouped_nhwc: 1.035
        grouped_odd: 1.029
        grouped_slope: 0.9958
        attention_mask: 0.9599
        strided: 1.009
        transposed: 0.9971
        softmax: 0.9909
        norm_row: 0.9854
        elementwise_memory: 1.002
        transposed_memory: 0.9928
        batch_norm_memory: 1.008
        norm_memory: 0.9912
        group_norm_memory: 0.9947
        softmax_memory: 0.9924
        reduce_memory: 1.003
