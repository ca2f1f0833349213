# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/gpu:
    any:
      vendors: [nvidia, apple]
      spread:
        calibrated: 1.254
        extrapolated: 1.243
        transferred: 1.591
        uncalibrated: 1.6
      factors:
        host: 1.036
        matmul_call: 0.7077
        request: 1.155
        scheduling: 1.084
        sequence: 0.8785
        sequence_wait: 1.703
        sampling: 1.01
        intake: 1.257
        tokenizing: 1.128
        running_step: 1.446
        shared_prefill: 1.74
        bunching: 1.863
        launch: 1.709
        clock_slope: 0.9761
        age_slope: 0.9753
        contraction_launch: 1.584
        memory: 1.008
        streaming: 1.041
        cache: 1.368
        issue: 1.219
        energy: 0.9024
        narrow_energy: 0.9817
        issue_energy: 0.9915
        byte_energy: 0.9804
        lone_energy: 0.9878
        byte_process_slope: 1.002
        contraction: 1.134
        half: 0.943
        fp8: 0.9325
        matmul: 1.175
        batched_matmul: 1.006
        padding_slope: 0.9275
        tile_start: 1.022
        feed: 0.8074
        tail: 0.8586
        tail_slope: 0.9787
        matmul_memory: 0.9466
        unpack: 1.277
        attention: 0.8306
        attention_score: 0.8905
        attention_memory: 2.623
        elementwise: 1.032
        arithmetic: 0.7385
        mixed: 0.7178
        strided: 0.6596
        layer_norm: 1.674
        fused_index: 0.921
        norm_row: 1.315
        elementwise_memory: 0.9851
        norm_memory: 1.036
        copy_memory: 0.9873
        graph_launch: 0.7035
        parallel_step: 1.097
        packed_matmul: 1.188
        narrow_streaming: 0.9286
        short_streaming: 0.8763
        fp4: 0.9405
        width_slope: 0.966
        bandwidth_slope: 1.022
        vector_mac: 1.144
        experts: 0.8297
        experts_memory: 1.064
        expert_spread: 0.9493
        routing: 0.8527
        prefill_attention: 0.7397
        decode_launch: 1.859
        decode_attention: 2.508
        latent_attention: 1.406
        latent_launch: 1.14
        decode_score: 0.9584
        decode_memory: 1.057
        narrow_cache: 0.9855
        few_heads_slope: 0.9305
        exchange: 0.6558
        exchange_slope: 1.073
        link: 1.025
        link_ramp: 2.725
        pcie: 0.9568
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
        calibrated: 1.361
        extrapolated: 1.194
        transferred: 1.293
        uncalibrated: 1.389
      waiting_spread: 1.348
      factors:
        host: 1.269
        matmul_call: 0.9231
        request: 1.293
        scheduling: 1.154
        sequence: 0.9826
        sequence_wait: 1.723
        sampling: 1.005
        intake: 1.079
        tokenizing: 1.103
        running_step: 1.188
        shared_prefill: 0.4859
        bunching: 0.7606
        launch: 1.014
        contraction_launch: 0.6326
        cache: 1.009
        issue: 1.014
        lone_energy: 0.9727
        contraction: 0.9798
        half: 0.9664
        fp8: 1.014
        matmul: 0.9345
        padding_slope: 0.9974
        tile_start: 1.029
        feed: 0.9975
        tail: 0.978
        tail_slope: 0.9978
        matmul_memory: 0.9914
        unpack: 1.094
        attention: 0.9761
        attention_score: 1.019
        attention_memory: 1.028
        elementwise: 1.014
        arithmetic: 1.038
        mixed: 1.004
        strided: 1.008
        layer_norm: 1.205
        norm_memory: 1.004
        graph_launch: 1.042
        parallel_step: 1.045
        packed_matmul: 1.026
        narrow_streaming: 0.9979
        short_streaming: 0.9947
        width_slope: 1.004
        bandwidth_slope: 0.9853
        experts: 1.034
        experts_memory: 0.9122
        expert_spread: 0.997
        routing: 0.9739
        prefill_attention: 0.9944
        decode_launch: 1.026
        latent_launch: 1.004
        decode_score: 0.9966
        decode_memory: 1.05
        narrow_cache: 1.062
        exchange: 1.132
        exchange_slope: 1.005
        link: 1.011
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
        calibrated: 1.204
        extrapolated: 1.244
        transferred: 1.272
        uncalibrated: 1.389
      waiting_spread: 1.603
      factors:
        host: 0.9291
        matmul_call: 0.8114
        request: 0.9347
        scheduling: 0.9523
        sequence: 0.9846
        sequence_wait: 1.051
        sampling: 1.003
        intake: 1.152
        tokenizing: 1.02
        running_step: 1.191
        shared_prefill: 2.014
        bunching: 0.755
        launch: 0.9802
        contraction_launch: 1.362
        cache: 1.004
        issue: 0.9936
        contraction: 0.9717
        half: 0.9969
        fp8: 0.9812
        matmul: 0.9219
        tile_start: 0.9754
        feed: 0.9896
        tail: 1.004
        matmul_memory: 1.007
        unpack: 1.173
        attention: 0.9568
        attention_score: 0.9733
        attention_memory: 0.9941
        arithmetic: 0.8717
        mixed: 0.8848
        strided: 0.8757
        layer_norm: 1.02
        fused_index: 0.9739
        norm_row: 1.15
        norm_memory: 1.006
        copy_memory: 0.9973
        graph_launch: 0.7593
        parallel_step: 1.06
        packed_matmul: 1.042
        narrow_streaming: 0.9926
        short_streaming: 0.9897
        fp4: 0.9955
        width_slope: 0.9928
        bandwidth_slope: 0.9905
        experts: 1.034
        experts_memory: 1.027
        prefill_attention: 0.9312
        decode_attention: 0.9841
        latent_launch: 1.014
        decode_score: 0.9796
        decode_memory: 0.9051
        narrow_cache: 0.9397
        few_heads_slope: 1.003
        exchange: 0.9675
        link: 1.025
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
        calibrated: 1.318
        extrapolated: 1.215
        transferred: 1.475
        uncalibrated: 1.389
      waiting_spread: 2.426
      factors:
        host: 0.9134
        matmul_call: 0.9452
        request: 0.9398
        scheduling: 0.9867
        sequence: 0.9081
        sequence_wait: 0.9311
        sampling: 0.9965
        intake: 1.012
        tokenizing: 1.003
        running_step: 1.021
        shared_prefill: 2.27
        bunching: 4.266
        launch: 0.976
        contraction_launch: 1.341
        cache: 0.9978
        issue: 0.9956
        contraction: 0.9817
        half: 0.9853
        fp8: 1.002
        matmul: 0.9659
        tile_start: 0.9954
        feed: 0.9938
        matmul_memory: 0.9953
        unpack: 0.9606
        attention: 0.9744
        attention_score: 0.997
        elementwise: 0.9958
        arithmetic: 0.9937
        strided: 0.9586
        layer_norm: 0.9825
        norm_row: 0.9749
        elementwise_memory: 0.9977
        norm_memory: 0.9976
        graph_launch: 0.8894
        parallel_step: 0.99
        packed_matmul: 0.9802
        narrow_streaming: 1.007
        short_streaming: 1.004
        width_slope: 0.9972
        bandwidth_slope: 1.02
        experts: 1.01
        experts_memory: 1.04
        routing: 1.017
        prefill_attention: 0.9715
        decode_launch: 1.007
        decode_attention: 0.9826
        latent_attention: 0.9922
        latent_launch: 0.9895
        decode_memory: 0.9766
        few_heads_slope: 0.9949
        exchange: 0.8909
        exchange_slope: 0.9979
        link: 0.9663
        link_ramp: 0.9488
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
        calibrated: 1.236
        extrapolated: 1.37
        transferred: 1.439
        uncalibrated: 1.389
      waiting_spread: 1.7
      factors:
        host: 1.007
        request: 1.017
        sequence_wait: 1.01
        sampling: 1.005
        launch: 1.064
        contraction_launch: 1.37
        cache: 1.002
        issue: 1.005
        contraction: 1.075
        half: 1.051
        matmul: 1.213
        tile_start: 1.009
        feed: 1.007
        tail: 1.009
        matmul_memory: 1.003
        unpack: 1.036
        attention: 1.087
        attention_score: 1.005
        attention_memory: 1.035
        arithmetic: 0.9975
        strided: 1.018
        layer_norm: 0.9966
        norm_row: 0.9826
        packed_matmul: 0.9641
        short_streaming: 1.004
        width_slope: 1.005
        bandwidth_slope: 1.006
        vector_mac: 1.008
        experts: 0.9164
        experts_memory: 1.03
        prefill_attention: 1.092
        decode_attention: 1.089
        latent_attention: 1.031
        decode_score: 1.01
        decode_memory: 1.081
