# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/h200-sxm:
    any:
      factors:
        launch: 0.9751
        memory: 0.9691
        streaming: 0.9574
        issue: 1.004
        energy: 0.9976
        contraction: 0.9659
        half: 0.9889
        fp8: 0.9901
        matmul: 0.9714
        tail: 0.997
        matmul_memory: 0.9947
        attention: 0.9931
        attention_memory: 1.017
        strided: 1.002
        packed_matmul: 1.023
        narrow_streaming: 0.996
        short_streaming: 0.9971
        bandwidth_slope: 0.9974
        experts: 1.026
        experts_memory: 1.027
        prefill_attention: 0.9933
        decode_memory: 1.016
        narrow_cache: 0.995
        exchange: 0.9399
        exchange_slope: 0.9973
        link: 0.977
        link_ramp: 0.9823
    vllm:
      timed_on:
      - {models: 3}
      rows: 266
      precisions: [fp8, int4, mxfp4]
      kernels: [matmul, batched-matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        dense: [int4]
        decoding: [fp8, mxfp4]
      most_weights: 72657 MB
      least_macs: 2.72340173e+09
      most_macs: 4.56412417e+12
      least_batch: 4
      most_batch: 64
      spread:
        calibrated: 1.254
      factors:
        launch: 1.002
        contraction_launch: 0.9733
        issue: 0.9966
        energy: 1.005
        contraction: 0.9941
        half: 0.993
        matmul: 0.9626
        feed: 0.9959
        tail: 0.9922
        matmul_memory: 0.9894
        unpack: 0.9463
        attention: 0.9979
        attention_score: 1.004
        attention_memory: 1.042
        arithmetic: 1.007
        mixed: 1.005
        strided: 1.01
        graph_launch: 1.012
        packed_matmul: 1.018
        short_streaming: 0.997
        experts: 1.018
        experts_memory: 0.9758
        decode_launch: 1.004
        narrow_cache: 1.028
        exchange: 1.015
        link: 0.9638
        link_ramp: 0.9947
    sglang:
      timed_on:
      - {models: 3}
      rows: 164
      precisions: [fp8]
      kernels: [matmul, batched-matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        dense: [fp8]
        decoding: [fp8]
      most_weights: 118245 MB
      least_macs: 2.77913068e+10
      most_macs: 2.7800518e+12
      least_batch: 2
      most_batch: 512
      spread:
        calibrated: 1.353
      factors:
        launch: 0.9412
        contraction_launch: 1.007
        issue: 0.9977
        matmul: 0.9906
        arithmetic: 0.9919
        mixed: 0.9935
        strided: 0.9642
        graph_launch: 0.9143
        experts: 1.005
        experts_memory: 0.9866
        decode_memory: 1.054
        exchange: 0.9265
        exchange_slope: 0.9972
        link: 0.988
        link_ramp: 0.9752
    tensorrt-llm:
      timed_on:
      - {models: 6}
      rows: 336
      precisions: [fp8, mxfp4]
      kernels: [matmul, batched-matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        dense: [fp8]
        decoding: [fp8, mxfp4]
      most_weights: 85120 MB
      least_macs: 2.72340173e+09
      most_macs: 1.10907863e+14
      least_batch: 1
      most_batch: 2032
      spread:
        calibrated: 1.28
      factors:
        contraction_launch: 1.088
        memory: 0.9958
        streaming: 0.9855
        issue: 1.007
        energy: 0.9919
        half: 1.004
        fp8: 0.9965
        matmul: 0.9824
        unpack: 1.038
        attention: 0.9865
        strided: 1.063
        graph_launch: 1.008
        packed_matmul: 1.035
        narrow_streaming: 0.9922
        short_streaming: 0.9935
        bandwidth_slope: 0.9941
        experts: 1.035
        experts_memory: 1.103
        prefill_attention: 0.9828
        decode_memory: 0.9816
        narrow_cache: 0.962
        exchange: 0.925
        exchange_slope: 0.9968
        link: 0.9965
        link_ramp: 0.9903
