# Written by scripts/fit.
version: 1
calibrations:
  amd-epyc:
    any:
      factors:
        host: 0.9605
        memory: 0.9855
        cache: 0.9975
        issue: 0.962
        contraction: 1.013
        fp32: 1.036
        int8: 0.9774
        matmul: 1.01
        batched_matmul: 0.9945
        matmul_memory: 0.9901
        conv: 1.006
        pointwise_conv: 0.9977
        stem_conv: 0.9926
        conv_memory: 1.012
        grouped_conv: 1.019
        grouped_odd: 1.004
        depthwise: 0.9919
        recurrent: 0.9965
        softmax: 0.9962
        pool_nhwc: 0.9975
        interpolate: 0.9977
        elementwise_memory: 0.9959
    onnxruntime:
      threads: 1
      rows: 100
      precisions: [fp32, fp16, int8, int4]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, depthwise-conv, recurrent, layer-norm, group-norm, softmax, pool, reduce, gather, concat, elementwise, copy]
      least_macs: 20768
      most_macs: 2.79803008e+09
      least_batch: 1
      most_batch: 4
      spread:
        calibrated: 1.176
      factors:
        host: 0.6958
        matmul_call: 0.987
        request: 1.011
        issue: 0.9904
        contraction: 1.003
        fp32: 1.009
        int8: 0.9943
        matmul: 1.023
        batched_matmul: 0.9877
        matmul_memory: 0.9779
        unpack: 1.02
        conv: 1.013
        pointwise_conv: 0.9948
        stem_conv: 0.9833
        int8_conv: 0.9889
        conv_memory: 1.028
        grouped_conv: 1.044
        grouped_odd: 1.008
        depthwise: 0.982
        recurrent: 0.9922
        recurrent_step: 0.9789
        elementwise: 1.03
        arithmetic: 1.026
        strided: 1.004
        transposed: 1.018
        layer_norm: 0.9722
        group_norm: 0.9696
        softmax: 0.9402
        pool_nhwc: 0.9607
        gather: 0.9673
        interpolate: 0.9645
        elementwise_memory: 0.9886
        depthwise_output: 0.9876
        grouped_slope: 1.002
        int8_depthwise: 0.9823
        conv_output: 1.005
        packed_matmul: 0.9936
        unpack_row: 1.041
        recurrent_weight: 1.011
