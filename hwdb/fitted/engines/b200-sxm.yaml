# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/b200-sxm:
    any:
      factors:
        launch: 0.9863
        memory: 0.9798
        streaming: 1.005
        cache: 0.968
        issue: 1.005
        energy: 0.9848
        lone_energy: 0.9969
        contraction: 0.9761
        half: 0.9775
        fp8: 1.004
        feed: 0.9975
        matmul_memory: 0.9757
        attention: 0.9917
        attention_score: 0.9967
        attention_memory: 1.008
        strided: 0.9941
        short_streaming: 0.9958
        fp4: 1.013
        bandwidth_slope: 0.997
        experts: 0.996
        experts_memory: 0.9435
        routing: 0.9864
        prefill_attention: 0.9884
        decode_memory: 1.004
        narrow_cache: 1.014
        exchange: 1.077
        exchange_slope: 1.003
        link: 1.008
        link_ramp: 1.029
    vllm:
      timed_on:
      - {models: 3}
      rows: 424
      precisions: [fp8, int4, nvfp4, mxfp4]
      kernels: [matmul, batched-matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        dense: [int4, nvfp4]
        decoding: [fp8, nvfp4, mxfp4]
      most_weights: 150186 MB
      least_macs: 2.72340173e+09
      most_macs: 5.10527327e+12
      least_batch: 4
      most_batch: 128
      spread:
        calibrated: 1.254
      factors:
        launch: 1.017
        contraction_launch: 0.9105
        memory: 0.998
        streaming: 1.002
        cache: 0.9929
        issue: 1.016
        energy: 0.9904
        lone_energy: 0.9726
        contraction: 1.006
        fp8: 1.007
        matmul: 1.026
        feed: 1.005
        matmul_memory: 0.9499
        unpack: 1.135
        attention_score: 1.011
        attention_memory: 1.021
        arithmetic: 1.005
        strided: 0.9647
        graph_launch: 1.017
        parallel_step: 0.9953
        short_streaming: 0.9954
        width_slope: 1.004
        bandwidth_slope: 0.9935
        experts: 1.005
        experts_memory: 0.9088
        routing: 0.9881
        prefill_attention: 1.013
        decode_launch: 1.006
        decode_memory: 0.9705
        narrow_cache: 0.9937
        exchange: 1.155
        exchange_slope: 1.007
        link: 1.033
        link_ramp: 1.055
    sglang:
      timed_on:
      - {models: 1}
      rows: 66
      precisions: [fp8, nvfp4]
      kernels: [matmul, batched-matmul, attention, layer-norm, reduce, gather, elementwise, sequential]
      sorts:
        dense: [fp8, nvfp4]
      most_weights: 169101 MB
      least_macs: 2.77913068e+10
      most_macs: 3.40047797e+12
      least_batch: 4
      most_batch: 128
      spread:
        calibrated: 1.254
      factors:
        launch: 0.9976
        contraction_launch: 1.007
        strided: 1.015
        graph_launch: 0.9897
        narrow_streaming: 1.003
        experts_memory: 1.011
        exchange: 0.9821
        link: 1.004
        link_ramp: 1.007
    tensorrt-llm:
      timed_on:
      - {models: 4}
      rows: 567
      precisions: [fp8, nvfp4, mxfp4]
      kernels: [matmul, batched-matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        dense: [fp8, nvfp4]
        decoding: [fp8, nvfp4, mxfp4]
      most_weights: 169101 MB
      least_macs: 2.72340173e+09
      most_macs: 1.41738853e+14
      least_batch: 4
      most_batch: 2032
      spread:
        calibrated: 1.189
      factors:
        launch: 0.9553
        contraction_launch: 0.9482
        issue: 0.9842
        contraction: 0.9879
        half: 0.9954
        fp8: 0.9945
        matmul: 0.9761
        feed: 0.99
        attention: 0.98
        attention_score: 0.9818
        arithmetic: 0.9728
        mixed: 0.973
        strided: 0.9285
        graph_launch: 0.9656
        parallel_step: 0.9815
        narrow_streaming: 0.998
        short_streaming: 0.9949
        width_slope: 0.9929
        experts: 0.9861
        experts_memory: 0.9545
        routing: 0.9811
        prefill_attention: 0.9621
        decode_launch: 0.991
        decode_memory: 1.035
        narrow_cache: 1.035
        exchange: 1.041
        link: 0.9832
        link_ramp: 1.005
