version: 1
calibrations:
  engines/b200-sxm:
    any:
      factors:
        launch: 0.9781
        memory: 0.9668
        streaming: 1.005
        cache: 0.9793
        issue: 1.029
        energy: 0.9783
        lone_energy: 0.9975
        contraction: 0.9661
        half: 0.9716
        fp8: 1.004
        matmul: 1.013
        feed: 0.9967
        matmul_memory: 0.9775
        attention: 0.9849
        attention_score: 0.9947
        attention_memory: 1.008
        arithmetic: 0.9978
        mixed: 0.9972
        strided: 0.9916
        narrow_streaming: 1.009
        short_streaming: 0.995
        fp4: 1.028
        width_slope: 0.9977
        bandwidth_slope: 0.9955
        experts: 0.9864
        experts_memory: 0.9239
        routing: 0.9558
        prefill_attention: 0.9797
        decode_launch: 1.006
        latent_launch: 1.012
        decode_memory: 1.003
        narrow_cache: 1.009
        few_heads_slope: 1.004
        exchange: 1.08
        exchange_slope: 1.006
        link: 1.006
        link_ramp: 1.038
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
        calibrated: 1.2
      factors:
        launch: 1.03
        contraction_launch: 0.9421
        memory: 0.9951
        streaming: 1.002
        cache: 0.9958
        issue: 1.03
        energy: 0.989
        lone_energy: 0.9779
        contraction: 1.01
        half: 1.003
        fp8: 1.007
        matmul: 1.044
        feed: 1.007
        matmul_memory: 0.9526
        unpack: 1.258
        attention: 1.009
        attention_score: 1.018
        attention_memory: 1.022
        arithmetic: 0.9823
        mixed: 0.9767
        strided: 0.9219
        parallel_step: 0.9934
        packed_matmul: 1.032
        narrow_streaming: 1.007
        short_streaming: 0.9933
        fp4: 0.9973
        width_slope: 1.006
        bandwidth_slope: 0.9865
        experts: 1.004
        experts_memory: 0.8644
        routing: 0.9689
        prefill_attention: 1.027
        decode_launch: 1.029
        latent_launch: 0.9944
        decode_memory: 0.9245
        narrow_cache: 0.9367
        exchange: 1.17
        exchange_slope: 1.011
        link: 1.058
        link_ramp: 1.076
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
        calibrated: 1.2
      factors:
        launch: 1.006
        contraction_launch: 1.017
        issue: 1.005
        arithmetic: 1.009
        mixed: 1.009
        strided: 1.04
        graph_launch: 0.9963
        narrow_streaming: 1.009
        bandwidth_slope: 1.003
        experts_memory: 1.028
        decode_memory: 1.016
        narrow_cache: 1.016
        exchange: 0.9759
        exchange_slope: 0.9974
        link: 0.9923
        link_ramp: 1.003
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
        calibrated: 1.2
      factors:
        launch: 0.9173
        contraction_launch: 0.9357
        issue: 0.9733
        energy: 0.9893
        contraction: 0.981
        half: 0.9897
        fp8: 0.9943
        matmul: 0.9862
        feed: 0.9862
        matmul_memory: 0.992
        attention: 0.9573
        attention_score: 0.9701
        arithmetic: 0.9739
        mixed: 0.9706
        strided: 0.9117
        layer_norm: 0.9145
        norm_row: 0.9231
        graph_launch: 0.9374
        parallel_step: 0.9602
        narrow_streaming: 1.003
        short_streaming: 0.9953
        fp4: 1.007
        width_slope: 0.9886
        experts: 0.9661
        experts_memory: 0.942
        routing: 0.9309
        prefill_attention: 0.9287
        decode_launch: 0.9842
        latent_launch: 1.031
        decode_memory: 1.072
        narrow_cache: 1.072
        few_heads_slope: 1.005
        exchange: 1.041
        exchange_slope: 1.005
        link: 0.9641
        link_ramp: 1.009
