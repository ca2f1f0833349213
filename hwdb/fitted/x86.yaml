# Written by scripts/fit.
version: 1
calibrations:
  x86:
    any:
      factors:
        launch: 1.039
        streaming: 1.006
        cache: 0.9705
        issue: 1.07
        contraction: 0.9755
        fp32: 0.998
        int8: 0.9775
        matmul: 1.01
        batched_matmul: 0.9967
        matmul_memory: 0.996
        filter_packing: 1.007
        pointwise_packing: 0.9892
        conv: 1.004
        pointwise_conv: 1.007
        stem_conv: 0.9932
        conv_output: 1.017
        conv_memory: 0.9968
        conv_layout: 1.014
        pointwise_layout: 1.006
        grouped_conv: 0.9928
        grouped_odd: 1.011
        depthwise: 0.9826
        attention: 0.984
        attention_score: 0.9953
        recurrent: 0.9936
        recurrent_weight: 1.009
        elementwise: 1.012
        arithmetic: 1.02
        transposed: 0.9967
        softmax: 0.9979
        pool_nhwc: 0.9899
        gather: 0.9873
        fused_index: 1.007
        interpolate: 0.9892
        elementwise_memory: 0.9966
