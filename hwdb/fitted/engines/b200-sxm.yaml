# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/b200-sxm:
    any:
      factors:
        launch: 0.9892
        memory: 0.9792
        streaming: 1.004
        cache: 0.9744
        issue: 1.017
        energy: 0.9842
        lone_energy: 0.9969
        contraction: 0.9774
        half: 0.9755
        fp8: 1.008
        matmul: 1.004
        matmul_memory: 0.9761
        attention: 0.9907
        attention_score: 0.9954
        attention_memory: 1.01
        strided: 0.9953
        short_streaming: 0.9954
        fp4: 1.012
        bandwidth_slope: 0.9969
        experts: 0.995
        experts_memory: 0.9439
        routing: 0.9865
        prefill_attention: 0.9861
        decode_memory: 1.003
        narrow_cache: 1.014
        exchange: 1.076
        exchange_slope: 1.003
        link: 1.01
        link_ramp: 1.03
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
        calibrated: 1.253
      factors:
        launch: 1.013
        contraction_launch: 0.9111
        streaming: 1.003
        cache: 0.9919
        issue: 1.014
        energy: 0.9899
        lone_energy: 0.9723
        contraction: 1.005
        fp8: 1.006
        matmul: 1.024
        feed: 1.003
        matmul_memory: 0.9458
        unpack: 1.141
        attention_score: 1.01
        attention_memory: 1.02
        mixed: 0.9959
        strided: 0.9597
        graph_launch: 1.008
        parallel_step: 0.9934
        short_streaming: 0.9956
        width_slope: 1.003
        bandwidth_slope: 0.9941
        experts: 1.002
        experts_memory: 0.9086
        routing: 0.9878
        prefill_attention: 1.011
        decode_launch: 1.006
        decode_memory: 0.9727
        narrow_cache: 0.996
        exchange: 1.156
        exchange_slope: 1.007
        link: 1.026
        link_ramp: 1.054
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
        calibrated: 1.253
      factors:
        launch: 0.9977
        contraction_launch: 1.008
        issue: 1.003
        strided: 1.034
        graph_launch: 0.9817
        narrow_streaming: 1.002
        experts_memory: 1.009
        exchange: 0.9813
        link: 1.003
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
        launch: 0.9654
        contraction_launch: 0.9583
        issue: 0.9873
        contraction: 0.9898
        half: 0.9954
        fp8: 0.996
        matmul: 0.9848
        feed: 0.9924
        attention: 0.9791
        attention_score: 0.9803
        arithmetic: 0.9796
        mixed: 0.9791
        strided: 0.9347
        graph_launch: 0.9443
        parallel_step: 0.9794
        narrow_streaming: 0.9977
        short_streaming: 0.994
        width_slope: 0.9938
        experts: 0.9866
        experts_memory: 0.958
        routing: 0.9818
        prefill_attention: 0.9598
        decode_launch: 0.9898
        decode_memory: 1.034
        narrow_cache: 1.034
        exchange: 1.041
        link: 0.9945
        link_ramp: 1.007
