# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  rtx-5090:
    any:
      factors:
        launch: 0.9915
        memory: 0.9975
        issue: 0.9957
        energy: 0.9968
        contraction: 0.9207
        half: 0.922
        matmul: 0.9886
        matmul_memory: 0.9881
        unaligned_memory: 0.9973
        conv: 0.9825
        conv_memory: 0.9803
        stem_memory: 0.9935
        conv_layout: 0.9897
        pointwise_odd_layout: 0.9859
        channel_padding: 0.994
        grouped_conv: 0.9826
        grouped_nhwc: 0.9926
        depthwise_memory: 0.9849
        attention: 0.9904
        attention_mask: 1.002
        norm_row: 1.004
        transposed_memory: 1.007
        batch_norm_memory: 0.9895
        norm_memory: 1.004
        group_norm_memory: 1.009
        concat_memory: 0.9971
    torch-eager:
      timed_on:
      - {models: 158}
      rows: 161
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 2.47692165e+10
      most_macs: 5.75187053e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.145
      factors:
        launch: 0.9906
        memory: 1.006
        issue: 1.01
        half: 0.9977
        matmul: 0.9976
        unaligned: 1.003
        conv: 0.9872
        pointwise_conv: 1.034
        conv_memory: 0.9899
        stem_memory: 0.9929
        conv_layout: 0.977
        pointwise_odd_layout: 0.9687
        grouped_conv: 0.9775
        grouped_odd: 0.9751
        depthwise_memory: 0.9849
        attention: 0.9924
        attention_mask: 1.015
        unfused_attention: 1.74
        strided: 1.028
        blend_step: 1.207
        norm_row: 1.119
        elementwise_memory: 1.01
        transposed_memory: 1.025
        batch_norm_memory: 0.9856
        norm_memory: 1.003
        group_norm_memory: 1.012
        copy_memory: 1.003
    torch-compile:
      timed_on:
      - {models: 158}
      rows: 161
      precisions: [amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, attention, layer-norm, group-norm, softmax, pool, reduce, gather, concat, batch-norm, elementwise, copy, sequential]
      least_macs: 2.47692165e+10
      most_macs: 5.75187053e+13
      least_batch: 256
      most_batch: 1024
      spread:
        calibrated: 1.152
      factors:
        launch: 0.9903
        memory: 0.9941
        issue: 0.9889
        energy: 0.9973
        contraction: 0.9815
        half: 0.9821
        matmul: 0.9768
        unaligned: 0.9975
        matmul_memory: 0.9729
        unaligned_memory: 0.9937
        conv: 0.9735
        pointwise_conv: 0.9688
        conv_memory: 0.966
        stem_memory: 0.9925
        channel_padding: 0.9843
        grouped_conv: 0.9834
        grouped_nhwc: 0.9834
        grouped_odd: 1.03
        grouped_slope: 1.007
        depthwise_nhwc: 1.003
        depthwise_memory: 0.9811
        attention: 0.986
        attention_mask: 0.99
        unfused_attention: 0.8905
        transposed: 0.9898
        pool_nhwc: 0.9633
        gather: 0.9656
        norm_row: 0.9543
        elementwise_memory: 0.9944
        batch_norm_memory: 0.9854
        norm_memory: 1.007
        group_norm_memory: 1.012
        concat_memory: 0.99
