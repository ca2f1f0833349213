# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/h200-sxm:
    any:
      factors:
        launch: 0.9762
        memory: 0.9664
        streaming: 0.9566
        energy: 0.9956
        contraction: 0.9725
        half: 0.9892
        fp8: 0.9958
        matmul: 0.973
        tail: 0.9972
        matmul_memory: 0.9943
        attention: 0.9924
        attention_memory: 1.018
        packed_matmul: 1.027
        narrow_streaming: 0.9959
        short_streaming: 0.9969
        bandwidth_slope: 0.9972
        experts: 1.029
        experts_memory: 1.028
        prefill_attention: 0.9925
        decode_launch: 1.008
        decode_memory: 1.012
        narrow_cache: 0.9945
        exchange: 0.9401
        exchange_slope: 0.9973
        link: 0.9788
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
        calibrated: 1.253
      factors:
        launch: 1.004
        contraction_launch: 0.9741
        issue: 0.9975
        energy: 1.003
        contraction: 0.995
        half: 0.9921
        fp8: 1.003
        matmul: 0.9656
        feed: 0.9962
        tail: 0.9926
        matmul_memory: 0.9892
        unpack: 0.9526
        attention: 0.998
        attention_score: 1.005
        attention_memory: 1.043
        arithmetic: 1.005
        strided: 1.012
        graph_launch: 1.003
        parallel_step: 0.9843
        packed_matmul: 1.019
        short_streaming: 0.9967
        experts: 1.019
        experts_memory: 0.9764
        prefill_attention: 1.002
        decode_memory: 1.003
        narrow_cache: 1.029
        exchange: 1.017
        link: 0.9667
        link_ramp: 0.9956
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
        calibrated: 1.378
      factors:
        launch: 0.9423
        contraction_launch: 1.008
        issue: 0.9971
        matmul: 0.9954
        strided: 0.9586
        graph_launch: 0.917
        experts_memory: 0.9876
        decode_memory: 1.047
        exchange: 0.9255
        exchange_slope: 0.9971
        link: 0.9867
        link_ramp: 0.9744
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
        calibrated: 1.279
      factors:
        contraction_launch: 1.087
        memory: 0.9956
        streaming: 0.9852
        issue: 1.006
        energy: 0.9914
        half: 1.005
        fp8: 0.9957
        matmul: 0.9784
        unpack: 1.041
        attention: 0.9848
        arithmetic: 0.9973
        strided: 1.053
        graph_launch: 1.007
        parallel_step: 1.024
        packed_matmul: 1.042
        narrow_streaming: 0.992
        short_streaming: 0.9931
        bandwidth_slope: 0.9938
        experts: 1.042
        experts_memory: 1.104
        prefill_attention: 0.9802
        decode_memory: 0.9785
        narrow_cache: 0.9597
        exchange: 0.9244
        exchange_slope: 0.9968
        link_ramp: 0.9902
