# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/h100-sxm:
    any:
      factors:
        launch: 0.9474
        memory: 0.9651
        streaming: 0.9934
        issue: 0.9912
        energy: 1.006
        contraction: 0.9569
        half: 0.9552
        fp8: 1.008
        matmul: 0.9765
        feed: 0.9971
        tail: 0.9974
        matmul_memory: 0.9972
        attention_score: 1.002
        attention_memory: 1.006
        packed_matmul: 1.003
        short_streaming: 0.9945
        experts: 1.003
        experts_memory: 0.9742
        decode_memory: 0.9737
        narrow_cache: 1.003
        exchange: 0.9545
        link_ramp: 0.9951
    vllm:
      timed_on:
      - {models: 7}
      rows: 566
      precisions: [fp16, bf16, fp8, mxfp4]
      kernels: [matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        decoding: [fp16, bf16, fp8, mxfp4]
      most_weights: 36330 MB
      least_macs: 1.66022349e+09
      most_macs: 2.28206209e+12
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.443
      factors:
        launch: 1.011
        contraction_launch: 0.9836
        issue: 0.9969
        energy: 1.021
        lone_energy: 0.984
        contraction: 0.9961
        half: 0.9977
        matmul: 0.9801
        tail: 0.9963
        matmul_memory: 0.994
        attention: 0.995
        attention_score: 1.003
        attention_memory: 1.021
        strided: 1.028
        graph_launch: 1.024
        parallel_step: 1.021
        packed_matmul: 1.007
        narrow_streaming: 0.9969
        short_streaming: 0.9961
        experts: 1.007
        experts_memory: 0.9495
        decode_launch: 1.007
        decode_memory: 1.072
        narrow_cache: 1.036
        exchange: 1.019
        link: 0.9784
        link_ramp: 1.005
    tensorrt-llm:
      timed_on:
      - {models: 7}
      rows: 948
      precisions: [fp16, bf16, fp8]
      kernels: [matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        decoding: [fp16, bf16, fp8]
      most_weights: 36330 MB
      least_macs: 1.66022349e+09
      most_macs: 6.69632378e+13
      least_batch: 1
      most_batch: 2032
      spread:
        calibrated: 1.21
      factors:
        launch: 0.9785
        contraction_launch: 1.029
        streaming: 1.008
        issue: 1.003
        contraction: 1.004
        fp8: 1.004
        matmul: 1.016
        feed: 1.002
        attention: 1.005
        strided: 0.9913
        graph_launch: 0.9418
        parallel_step: 0.9972
        short_streaming: 1.005
        experts_memory: 0.993
        prefill_attention: 1.007
        decode_launch: 1.006
        decode_memory: 0.9384
        narrow_cache: 0.9715
        exchange: 0.9342
        exchange_slope: 0.9967
        link: 1.053
        link_ramp: 1.008
    sglang:
      timed_on:
      - {models: 1}
      rows: 156
      precisions: [bf16]
      kernels: [matmul, attention, layer-norm, gather, elementwise, copy, sequential]
      sorts:
        decoding: [bf16]
      most_weights: 32763 MB
      least_macs: 6.62487695e+10
      most_macs: 2.19297507e+12
      least_batch: 16
      most_batch: 128
      spread:
        calibrated: 1.253
      factors:
        launch: 0.8952
        contraction_launch: 0.9433
        memory: 0.9932
        streaming: 0.9889
        energy: 0.9839
        contraction: 0.9893
        half: 0.9907
        matmul: 0.952
        graph_launch: 0.856
        width_slope: 0.9971
        decode_memory: 0.9367
        exchange: 0.9462
        link: 0.9715
        link_ramp: 0.9758
