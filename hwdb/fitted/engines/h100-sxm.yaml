version: 1
calibrations:
  engines/h100-sxm:
    any:
      factors:
        launch: 0.9085
        memory: 0.9812
        streaming: 1.032
        cache: 0.9803
        issue: 1.024
        energy: 0.9164
        contraction: 0.9489
        half: 0.9112
        fp8: 1.057
        matmul: 0.9598
        feed: 0.9922
        attention: 1.012
        packed_matmul: 1.014
        short_streaming: 0.9967
        experts: 1.014
        experts_memory: 0.9637
        prefill_attention: 1.014
        decode_launch: 0.9944
        decode_memory: 0.9218
        narrow_cache: 1.037
        exchange: 0.9706
        link_ramp: 0.9975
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
        calibrated: 1.2
      factors:
        launch: 0.9534
        contraction_launch: 0.9732
        memory: 1.009
        streaming: 1.029
        issue: 1.01
        contraction: 1.007
        half: 0.9878
        fp8: 1.019
        matmul: 1.033
        feed: 1.004
        attention: 1.009
        arithmetic: 0.9955
        strided: 0.9746
        norm_row: 1.173
        graph_launch: 0.9193
        parallel_step: 0.9547
        short_streaming: 1.008
        experts_memory: 0.9894
        prefill_attention: 1.01
        decode_memory: 0.8974
        narrow_cache: 0.9719
        exchange: 0.9377
        exchange_slope: 0.9968
        link: 1.119
        link_ramp: 1.022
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
        calibrated: 1.2
      factors:
        launch: 0.9678
        contraction_launch: 0.9422
        streaming: 1.004
        energy: 1.007
        contraction: 0.9943
        fp8: 0.9949
        matmul: 0.9323
        feed: 0.9904
        unpack: 0.9818
        attention: 1.021
        strided: 1.051
        graph_launch: 1.037
        parallel_step: 1.061
        packed_matmul: 1.032
        experts: 1.032
        experts_memory: 0.9299
        routing: 0.9862
        prefill_attention: 1.025
        decode_memory: 1.057
        narrow_cache: 1.116
        few_heads_slope: 1.003
        exchange: 1.055
        exchange_slope: 1.004
        link: 0.9356
        link_ramp: 1.007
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
        calibrated: 1.2
      factors:
        launch: 0.8734
        contraction_launch: 0.8953
        memory: 0.9869
        streaming: 0.9788
        energy: 0.9106
        contraction: 0.9859
        half: 0.9883
        matmul: 0.9464
        feed: 0.9877
        attention: 0.9967
        graph_launch: 0.8277
        prefill_attention: 0.9962
        decode_memory: 0.8779
        exchange: 0.9452
        link: 0.9562
        link_ramp: 0.9664
