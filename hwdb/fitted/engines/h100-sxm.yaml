# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/h100-sxm:
    any:
      factors:
        launch: 0.9455
        memory: 0.9611
        streaming: 0.9918
        issue: 1.002
        energy: 1.005
        lone_energy: 0.9978
        contraction: 0.961
        half: 0.957
        fp8: 1.01
        matmul: 0.9793
        feed: 0.9975
        tail: 0.9973
        matmul_memory: 0.9973
        attention_memory: 1.007
        packed_matmul: 1.003
        short_streaming: 0.9938
        experts: 1.004
        experts_memory: 0.975
        decode_launch: 0.9976
        decode_memory: 0.9698
        narrow_cache: 1.002
        exchange: 0.9551
        link: 1.002
        link_ramp: 0.9945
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
        calibrated: 1.45
      factors:
        launch: 1.009
        contraction_launch: 0.9851
        issue: 0.9973
        energy: 1.023
        lone_energy: 0.9805
        contraction: 0.9945
        fp8: 0.9963
        matmul: 0.9731
        feed: 0.9977
        tail: 0.9959
        matmul_memory: 0.9944
        unpack: 0.9495
        attention: 0.9928
        attention_score: 1.002
        attention_memory: 1.02
        strided: 1.026
        graph_launch: 1.025
        parallel_step: 1.018
        packed_matmul: 1.008
        short_streaming: 0.9955
        experts: 1.008
        experts_memory: 0.9506
        prefill_attention: 0.995
        decode_launch: 1.006
        decode_memory: 1.068
        narrow_cache: 1.035
        exchange: 1.017
        link: 0.9746
        link_ramp: 1.004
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
        calibrated: 1.212
      factors:
        launch: 0.9753
        contraction_launch: 1.024
        streaming: 1.008
        issue: 1.006
        contraction: 1.006
        fp8: 1.006
        matmul: 1.03
        feed: 1.004
        attention: 1.006
        arithmetic: 0.9964
        strided: 0.9933
        graph_launch: 0.9295
        parallel_step: 0.995
        short_streaming: 1.004
        experts_memory: 0.9938
        prefill_attention: 1.008
        decode_launch: 1.003
        decode_memory: 0.9349
        narrow_cache: 0.9716
        exchange: 0.9356
        exchange_slope: 0.9967
        link: 1.063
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
        calibrated: 1.254
      factors:
        launch: 0.896
        contraction_launch: 0.9438
        memory: 0.993
        streaming: 0.9887
        energy: 0.9818
        contraction: 0.9892
        half: 0.9905
        matmul: 0.9515
        graph_launch: 0.8537
        width_slope: 0.9971
        decode_memory: 0.9346
        exchange: 0.9473
        link: 0.9708
        link_ramp: 0.9762
