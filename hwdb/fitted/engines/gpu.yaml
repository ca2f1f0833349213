# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/gpu:
    any:
      vendors: [nvidia, apple]
      spread:
        calibrated: 1.253
        extrapolated: 1.24
        transferred: 1.592
        uncalibrated: 1.601
      factors:
        host: 1.04
        matmul_call: 0.7211
        request: 1.162
        scheduling: 1.086
        sequence: 0.8821
        sequence_wait: 1.699
        sampling: 1.01
        intake: 1.256
        tokenizing: 1.125
        running_step: 1.454
        shared_prefill: 1.741
        bunching: 1.861
        launch: 1.686
        clock_slope: 0.9778
        age_slope: 0.9764
        contraction_launch: 1.574
        memory: 1.007
        streaming: 1.041
        cache: 1.363
        issue: 1.238
        energy: 0.9027
        narrow_energy: 0.9809
        issue_energy: 0.992
        byte_energy: 0.9808
        lone_energy: 0.9882
        byte_process_slope: 1.002
        contraction: 1.131
        half: 0.9386
        fp8: 0.9346
        matmul: 1.177
        batched_matmul: 1.007
        padding_slope: 0.9177
        tile_start: 1.019
        feed: 0.8097
        tail: 0.8674
        tail_slope: 0.9785
        matmul_memory: 0.9498
        unpack: 1.254
        attention: 0.8236
        attention_score: 0.9127
        attention_memory: 2.583
        elementwise: 1.039
        arithmetic: 0.7208
        mixed: 0.7042
        strided: 0.6535
        layer_norm: 1.723
        gather: 1.149
        fused_index: 0.9157
        norm_row: 1.275
        elementwise_memory: 0.9833
        norm_memory: 1.029
        copy_memory: 0.9859
        graph_launch: 0.7064
        parallel_step: 1.096
        packed_matmul: 1.186
        narrow_streaming: 0.9273
        short_streaming: 0.8755
        fp4: 0.9393
        width_slope: 0.9651
        bandwidth_slope: 1.022
        vector_mac: 1.177
        experts: 0.8216
        experts_memory: 1.067
        expert_spread: 0.9473
        routing: 0.8514
        prefill_attention: 0.7517
        decode_launch: 1.849
        decode_attention: 2.502
        latent_attention: 1.407
        latent_launch: 1.134
        decode_score: 0.9561
        decode_memory: 1.057
        narrow_cache: 0.9836
        few_heads_slope: 0.9305
        exchange: 0.6553
        exchange_slope: 1.073
        link: 1.025
        link_ramp: 2.727
        pcie: 0.9554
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
        extrapolated: 1.192
        transferred: 1.294
        uncalibrated: 1.39
      waiting_spread: 1.345
      factors:
        host: 1.275
        matmul_call: 0.9331
        request: 1.293
        scheduling: 1.151
        sequence: 0.9829
        sequence_wait: 1.718
        sampling: 1.005
        intake: 1.083
        tokenizing: 1.101
        running_step: 1.194
        shared_prefill: 0.4853
        bunching: 0.7604
        launch: 1.014
        contraction_launch: 0.6314
        cache: 1.009
        issue: 1.015
        lone_energy: 0.9738
        contraction: 0.98
        half: 0.9669
        fp8: 1.014
        matmul: 0.9344
        padding_slope: 0.9973
        tile_start: 1.029
        feed: 0.9976
        tail: 0.9786
        tail_slope: 0.9978
        matmul_memory: 0.9917
        unpack: 1.077
        attention: 0.9763
        attention_score: 1.02
        attention_memory: 1.027
        elementwise: 1.017
        arithmetic: 1.037
        layer_norm: 1.227
        gather: 1.035
        norm_memory: 1.003
        graph_launch: 1.043
        parallel_step: 1.045
        packed_matmul: 1.025
        short_streaming: 0.9948
        width_slope: 1.004
        bandwidth_slope: 0.9852
        experts: 1.034
        experts_memory: 0.9117
        expert_spread: 0.9969
        routing: 0.9739
        prefill_attention: 0.9957
        decode_launch: 1.027
        latent_launch: 1.003
        decode_score: 0.9957
        decode_memory: 1.05
        narrow_cache: 1.061
        exchange: 1.132
        exchange_slope: 1.005
        link: 1.011
        link_ramp: 1.057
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
        calibrated: 1.204
        extrapolated: 1.239
        transferred: 1.271
        uncalibrated: 1.39
      waiting_spread: 1.6
      factors:
        host: 0.9276
        matmul_call: 0.8141
        request: 0.938
        scheduling: 0.9557
        sequence: 0.9874
        sequence_wait: 1.05
        sampling: 1.003
        intake: 1.146
        tokenizing: 1.018
        running_step: 1.192
        shared_prefill: 2.013
        bunching: 0.754
        launch: 0.9806
        contraction_launch: 1.363
        cache: 1.004
        issue: 0.9934
        contraction: 0.9717
        half: 0.9963
        fp8: 0.9817
        matmul: 0.9226
        tile_start: 0.9741
        feed: 0.9898
        tail: 1.004
        matmul_memory: 1.007
        unpack: 1.166
        attention: 0.9565
        attention_score: 0.9738
        attention_memory: 0.994
        arithmetic: 0.8651
        mixed: 0.8814
        strided: 0.8776
        layer_norm: 1.019
        gather: 1.016
        fused_index: 0.9718
        norm_row: 1.141
        norm_memory: 1.005
        copy_memory: 0.997
        graph_launch: 0.7613
        parallel_step: 1.059
        packed_matmul: 1.041
        narrow_streaming: 0.9927
        short_streaming: 0.9898
        fp4: 0.9956
        width_slope: 0.9928
        bandwidth_slope: 0.9904
        experts: 1.033
        experts_memory: 1.027
        prefill_attention: 0.9315
        decode_attention: 0.9842
        latent_launch: 1.014
        decode_score: 0.9793
        decode_memory: 0.9052
        narrow_cache: 0.9403
        few_heads_slope: 1.003
        exchange: 0.9674
        link: 1.024
        link_ramp: 1.057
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
        calibrated: 1.312
        extrapolated: 1.213
        transferred: 1.477
        uncalibrated: 1.39
      waiting_spread: 2.447
      factors:
        host: 0.9161
        matmul_call: 0.9496
        request: 0.9409
        scheduling: 0.987
        sequence: 0.909
        sequence_wait: 0.9324
        sampling: 0.9965
        intake: 1.012
        tokenizing: 1.003
        running_step: 1.022
        shared_prefill: 2.276
        bunching: 4.266
        launch: 0.9761
        contraction_launch: 1.34
        cache: 0.9978
        issue: 0.9951
        contraction: 0.9813
        half: 0.9851
        fp8: 1.002
        matmul: 0.9646
        tile_start: 0.9949
        feed: 0.9937
        matmul_memory: 0.9952
        unpack: 0.9565
        attention: 0.9745
        attention_score: 0.997
        elementwise: 0.9945
        arithmetic: 0.9931
        strided: 0.9591
        layer_norm: 0.9756
        gather: 0.9968
        norm_row: 0.9734
        elementwise_memory: 0.9977
        norm_memory: 0.9979
        graph_launch: 0.8915
        parallel_step: 0.9909
        packed_matmul: 0.98
        narrow_streaming: 1.007
        short_streaming: 1.004
        width_slope: 0.9971
        bandwidth_slope: 1.02
        experts: 1.01
        experts_memory: 1.04
        routing: 1.017
        prefill_attention: 0.9715
        decode_launch: 1.007
        decode_attention: 0.9826
        latent_attention: 0.9921
        latent_launch: 0.9895
        decode_memory: 0.9765
        few_heads_slope: 0.9949
        exchange: 0.8908
        exchange_slope: 0.9979
        link: 0.9667
        link_ramp: 0.9486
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
        calibrated: 1.233
        extrapolated: 1.37
        transferred: 1.443
        uncalibrated: 1.39
      waiting_spread: 1.7
      factors:
        host: 1.007
        request: 1.018
        sequence_wait: 1.01
        sampling: 1.005
        launch: 1.062
        contraction_launch: 1.365
        cache: 1.002
        issue: 1.006
        contraction: 1.075
        half: 1.051
        matmul: 1.214
        tile_start: 1.009
        feed: 1.007
        tail: 1.009
        matmul_memory: 1.003
        unpack: 1.044
        attention: 1.087
        attention_score: 1.005
        attention_memory: 1.035
        arithmetic: 0.9974
        strided: 1.019
        layer_norm: 0.9966
        gather: 1.003
        norm_row: 0.9833
        graph_launch: 0.9979
        packed_matmul: 0.9652
        short_streaming: 1.004
        width_slope: 1.005
        bandwidth_slope: 1.006
        vector_mac: 1.009
        experts: 0.9165
        experts_memory: 1.031
        prefill_attention: 1.092
        decode_attention: 1.089
        latent_attention: 1.031
        decode_score: 1.01
        decode_memory: 1.081
