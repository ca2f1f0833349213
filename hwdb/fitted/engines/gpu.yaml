# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/gpu:
    any:
      vendors: [nvidia, apple]
      spread:
        calibrated: 1.255
        extrapolated: 1.242
        transferred: 1.591
        uncalibrated: 1.601
      factors:
        host: 1.036
        matmul_call: 0.7151
        request: 1.192
        scheduling: 1.071
        sequence: 0.8788
        sequence_wait: 1.695
        sampling: 1.01
        intake: 1.139
        tokenizing: 1.208
        running_step: 0.9686
        shared_prefill: 1.391
        bunching: 1.584
        launch: 1.556
        clock_slope: 0.9802
        age_slope: 0.9797
        contraction_launch: 1.547
        memory: 1.007
        streaming: 1.04
        cache: 1.328
        issue: 1.257
        energy: 0.9094
        narrow_energy: 0.9818
        issue_energy: 0.992
        byte_energy: 0.9839
        lone_energy: 0.9873
        contraction: 1.127
        half: 0.9475
        fp8: 0.9202
        matmul: 1.176
        batched_matmul: 1.007
        padding_slope: 0.9154
        tile_start: 1.021
        feed: 0.8001
        tail: 0.8655
        tail_slope: 0.98
        matmul_memory: 0.9497
        batched_memory: 1.003
        unpack: 1.234
        attention: 0.8202
        attention_score: 0.9202
        attention_memory: 2.573
        elementwise: 1.049
        arithmetic: 0.7434
        mixed: 0.718
        strided: 0.6084
        layer_norm: 1.682
        gather: 1.144
        fused_index: 0.9209
        norm_row: 1.461
        elementwise_memory: 0.9842
        norm_memory: 1.019
        copy_memory: 0.9868
        graph_launch: 0.7633
        parallel_step: 1.094
        packed_matmul: 1.175
        narrow_streaming: 0.9301
        short_streaming: 0.8857
        fp4: 0.9552
        width_slope: 0.9657
        bandwidth_slope: 1.023
        vector_mac: 1.204
        experts: 0.8132
        experts_memory: 1.066
        expert_spread: 0.9579
        routing: 0.887
        prefill_attention: 0.7548
        decode_launch: 1.848
        decode_attention: 2.553
        latent_attention: 1.428
        latent_launch: 1.151
        decode_score: 0.9676
        decode_memory: 1.059
        narrow_cache: 0.9782
        few_heads_slope: 0.929
        exchange: 0.6455
        exchange_slope: 1.077
        link: 1.025
        link_ramp: 2.698
        pcie: 0.9566
        pcie_slope: 1.04
    vllm:
      rows: 1469
      precisions: [fp16, bf16, fp8, int8, int4, nvfp4, mxfp4]
      kernels: [matmul, batched-matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        dense: [int4, nvfp4]
        decoding: [fp16, bf16, fp8, int8, int4, nvfp4, mxfp4]
      most_weights: 150186 MB
      least_macs: 494047232
      most_macs: 5.10527327e+12
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.36
        extrapolated: 1.197
        transferred: 1.288
        uncalibrated: 1.389
      waiting_spread: 1.334
      factors:
        host: 1.259
        matmul_call: 0.9072
        request: 1.33
        scheduling: 1.145
        sequence: 0.9794
        sequence_wait: 1.733
        sampling: 1.005
        intake: 1.022
        tokenizing: 1.133
        running_step: 0.948
        shared_prefill: 0.4335
        bunching: 0.6633
        launch: 1.009
        contraction_launch: 0.6261
        cache: 1.011
        issue: 1.016
        lone_energy: 0.9717
        contraction: 0.9792
        half: 0.9681
        fp8: 1.012
        matmul: 0.9307
        padding_slope: 0.9975
        tile_start: 1.034
        tail: 0.9774
        tail_slope: 0.9976
        matmul_memory: 0.996
        unpack: 1.057
        attention: 0.9745
        attention_score: 1.018
        attention_memory: 1.032
        elementwise: 1.021
        arithmetic: 1.075
        mixed: 1.03
        strided: 1.011
        layer_norm: 1.246
        gather: 1.037
        norm_row: 1.011
        norm_memory: 1.002
        graph_launch: 1.088
        parallel_step: 1.056
        packed_matmul: 1.025
        short_streaming: 0.994
        width_slope: 1.004
        bandwidth_slope: 0.9848
        experts: 1.038
        experts_memory: 0.9114
        expert_spread: 0.9971
        routing: 0.9753
        prefill_attention: 0.9922
        decode_launch: 1.027
        latent_launch: 1.003
        decode_score: 0.9944
        decode_memory: 1.046
        narrow_cache: 1.057
        exchange: 1.127
        exchange_slope: 1.005
        link: 1.012
        link_ramp: 1.056
        pcie_slope: 1.004
    tensorrt-llm:
      rows: 2093
      precisions: [fp16, bf16, fp8, nvfp4, mxfp4]
      kernels: [matmul, batched-matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        dense: [fp8, nvfp4]
        decoding: [fp16, bf16, fp8, nvfp4, mxfp4]
      most_weights: 169101 MB
      least_macs: 1.66022349e+09
      most_macs: 1.41738853e+14
      least_batch: 1
      most_batch: 2046
      spread:
        calibrated: 1.203
        extrapolated: 1.24
        transferred: 1.27
        uncalibrated: 1.389
      waiting_spread: 1.81
      factors:
        host: 0.9351
        matmul_call: 0.8322
        request: 0.9392
        scheduling: 0.9477
        sequence: 0.9845
        sequence_wait: 1.038
        sampling: 1.002
        intake: 1.104
        tokenizing: 1.063
        running_step: 1.015
        shared_prefill: 1.767
        bunching: 0.7209
        launch: 0.9727
        contraction_launch: 1.321
        issue: 0.9937
        contraction: 0.9729
        half: 0.9953
        fp8: 0.9842
        matmul: 0.9309
        tile_start: 0.9715
        feed: 0.9893
        tail: 1.005
        matmul_memory: 1.004
        unpack: 1.159
        attention: 0.9595
        attention_score: 0.9758
        attention_memory: 0.9905
        elementwise: 1.002
        arithmetic: 0.8564
        mixed: 0.8728
        strided: 0.8942
        layer_norm: 0.9955
        gather: 1.012
        fused_index: 0.9748
        norm_row: 1.181
        norm_memory: 1.004
        copy_memory: 0.9972
        graph_launch: 0.795
        parallel_step: 1.05
        packed_matmul: 1.035
        narrow_streaming: 0.9928
        short_streaming: 0.9914
        fp4: 0.9959
        width_slope: 0.9926
        bandwidth_slope: 0.9905
        experts: 1.026
        experts_memory: 1.024
        prefill_attention: 0.9362
        decode_attention: 0.9835
        latent_launch: 1.015
        decode_score: 0.9779
        decode_memory: 0.9033
        narrow_cache: 0.9419
        few_heads_slope: 1.002
        exchange: 0.968
        link: 1.024
        link_ramp: 1.055
        pcie_slope: 0.9939
    sglang:
      rows: 470
      precisions: [bf16, fp8, int8, int4, nvfp4]
      kernels: [matmul, batched-matmul, attention, layer-norm, reduce, gather, elementwise, copy, sequential]
      sorts:
        dense: [fp8, nvfp4]
        decoding: [bf16, fp8, int8, int4]
      most_weights: 169101 MB
      least_macs: 596213760
      most_macs: 3.40047797e+12
      least_batch: 1
      most_batch: 512
      spread:
        calibrated: 1.307
        extrapolated: 1.215
        transferred: 1.476
        uncalibrated: 1.389
      waiting_spread: 2.543
      factors:
        host: 0.9122
        matmul_call: 0.9476
        request: 0.933
        scheduling: 0.9871
        sequence: 0.9114
        sequence_wait: 0.9327
        sampling: 0.9967
        intake: 1.009
        tokenizing: 1.003
        running_step: 1.006
        shared_prefill: 2.1
        bunching: 4.057
        launch: 0.9773
        contraction_launch: 1.331
        cache: 0.9975
        issue: 0.9939
        contraction: 0.9806
        half: 0.985
        matmul: 0.9598
        tile_start: 0.9933
        feed: 0.9932
        matmul_memory: 0.9942
        unpack: 0.959
        attention: 0.9736
        attention_score: 0.997
        elementwise: 0.9934
        arithmetic: 0.979
        mixed: 0.9875
        strided: 0.9102
        layer_norm: 0.9752
        gather: 0.997
        fused_index: 0.9974
        norm_row: 0.9804
        elementwise_memory: 0.9977
        norm_memory: 0.9978
        graph_launch: 0.9079
        parallel_step: 0.9865
        packed_matmul: 0.9811
        narrow_streaming: 1.007
        short_streaming: 1.004
        width_slope: 0.9972
        bandwidth_slope: 1.02
        experts: 1.011
        experts_memory: 1.042
        routing: 1.018
        prefill_attention: 0.9707
        decode_launch: 1.006
        decode_attention: 0.9852
        latent_attention: 0.9951
        latent_launch: 0.9901
        decode_score: 1.006
        decode_memory: 0.9824
        narrow_cache: 1.003
        few_heads_slope: 0.9949
        exchange: 0.8938
        link: 0.967
        link_ramp: 0.9509
        pcie_slope: 1.004
    llama.cpp:
      rows: 548
      precisions: [fp16, mxfp4, q8_0, q4_k_m, q4_0]
      kernels: [matmul, batched-matmul, attention, layer-norm, reduce, gather, elementwise, copy]
      sorts:
        dense: [q8_0]
        decoding: [fp16, mxfp4, q8_0, q4_k_m, q4_0]
      most_weights: 141108 MB
      least_macs: 3.04244326e+09
      most_macs: 3.82670692e+11
      least_batch: 1
      most_batch: 32
      spread:
        calibrated: 1.234
        extrapolated: 1.377
        transferred: 1.446
        uncalibrated: 1.389
      waiting_spread: 1.7
      factors:
        host: 1.008
        request: 1.022
        sequence_wait: 1.01
        sampling: 1.006
        launch: 1.069
        contraction_launch: 1.405
        cache: 1.002
        issue: 1.006
        contraction: 1.076
        half: 1.051
        matmul: 1.214
        tile_start: 1.009
        feed: 1.007
        tail: 1.01
        matmul_memory: 1.003
        unpack: 1.05
        attention: 1.086
        attention_score: 1.005
        attention_memory: 1.035
        arithmetic: 0.9971
        strided: 1.016
        layer_norm: 0.9968
        gather: 1.003
        norm_row: 0.9796
        graph_launch: 0.9722
        packed_matmul: 0.9698
        short_streaming: 1.004
        width_slope: 1.005
        bandwidth_slope: 1.006
        vector_mac: 1.011
        experts: 0.9178
        experts_memory: 1.032
        prefill_attention: 1.091
        decode_attention: 1.088
        latent_attention: 1.029
        decode_score: 1.01
        decode_memory: 1.081
