# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  ada:
    any:
      factors:
        launch: 0.8354
        memory: 0.9453
        streaming: 0.9833
        cache: 1.032
        issue: 1.043
        energy: 1.014
        process_slope: 0.9965
        contraction: 1.003
        fp32: 1.012
        tf32: 0.9846
        half: 0.986
        fp8: 1.028
        int8: 0.9927
        matmul: 1.013
        padding_slope: 0.9971
        feed: 1.002
        tail: 0.9654
        tail_slope: 1.005
        unaligned: 0.9823
        matmul_memory: 1.024
        batched_memory: 0.9658
        unaligned_memory: 0.9819
        conv: 1.055
        conv_memory: 1.043
        stem_memory: 1.02
        conv_layout: 0.9391
        pointwise_layout: 0.9535
        pointwise_odd_layout: 0.9276
        channel_padding: 0.9878
        grouped_conv: 0.9942
        grouped_nhwc: 1.034
        grouped_odd: 1.025
        grouped_slope: 0.9956
        depthwise_memory: 1.007
        attention: 0.9799
        attention_mask: 0.9567
        attention_memory: 0.9736
        norm_row: 0.9933
        transposed_memory: 0.9938
        batch_norm_memory: 1.009
        norm_memory: 0.9904
        group_norm_memory: 0.9945
        reduce_memory: 1.003
