# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/gpu:
    any:
      vendors: [nvidia, apple]
      spread:
        calibrated: 1.276
        extrapolated: 1.299
        transferred: 1.601
        uncalibrated: 1.953
      factors:
        host: 1.025
        matmul_call: 0.6839
        request: 0.7889
        scheduling: 0.9509
        sequence: 0.6277
        sequence_wait: 1.728
        sampling: 1.014
        intake: 1.847
        tokenizing: 1.835
        running_step: 0.8944
        shared_prefill: 1.395
        bunching: 1.575
        launch: 1.018
        clock_slope: 0.9975
        age_slope: 0.9833
        contraction_launch: 2.917
        memory: 1.004
        streaming: 1.029
        cache: 1.155
        issue: 0.6994
        energy: 0.8106
        narrow_energy: 0.9773
        issue_energy: 0.9859
        byte_energy: 0.9167
        byte_process_slope: 1.011
        contraction: 1.281
        half: 1.036
        fp8: 0.9147
        matmul: 0.8883
        batched_matmul: 1.037
        padding_slope: 1.078
        tile_start: 0.9902
        feed: 0.902
        tail: 1.253
        tail_slope: 0.8819
        matmul_memory: 1.67
        batched_memory: 1.019
        unpack: 0.7468
        attention: 1.05
        attention_score: 0.7479
        attention_memory: 1.086
        arithmetic: 0.5683
        mixed: 0.593
        strided: 1.004
        layer_norm: 1.437
        reduce: 0.9977
        gather: 1.076
        fused_index: 0.9336
        norm_row: 2.376
        elementwise_memory: 0.9234
        norm_memory: 1.03
        copy_memory: 0.9731
        graph_launch: 0.8515
        parallel_step: 1.033
        packed_matmul: 1.01
        narrow_streaming: 0.9452
        short_streaming: 0.6042
        fp4: 1.069
        vector_mac: 1.075
        experts: 0.7118
        experts_memory: 1.05
        routing: 1.042
        prefill_attention: 0.7852
        decode_launch: 0.8631
        decode_attention: 2.558
        latent_attention: 1.443
        decode_score: 0.8666
        decode_memory: 1.189
        narrow_cache: 0.9563
        few_heads_slope: 0.901
        exchange: 0.7183
        exchange_slope: 1.048
        link: 1.068
        link_ramp: 2.867
        pcie: 0.9798
        pcie_slope: 1.184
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
        calibrated: 1.226
        extrapolated: 1.306
        transferred: 1.284
        uncalibrated: 1.679
      waiting_spread: 1.706
      factors:
        host: 1.057
        matmul_call: 0.9844
        request: 0.7594
        scheduling: 0.7994
        sequence: 0.9073
        sequence_wait: 0.9282
        sampling: 0.9968
        intake: 1.931
        tokenizing: 1.241
        running_step: 1.011
        shared_prefill: 1.388
        bunching: 0.7097
        launch: 0.9575
        contraction_launch: 1.366
        contraction: 0.9571
        half: 0.9688
        matmul: 0.9601
        padding_slope: 1.008
        tile_start: 0.975
        feed: 0.9911
        tail: 1.008
        matmul_memory: 1.009
        unpack: 0.8929
        attention: 0.873
        attention_score: 0.9812
        attention_memory: 0.9967
        arithmetic: 0.9207
        mixed: 0.9456
        strided: 1.17
        layer_norm: 1.03
        gather: 0.9875
        fused_index: 0.9857
        norm_row: 1.793
        elementwise_memory: 0.9951
        norm_memory: 1.005
        copy_memory: 0.9955
        graph_launch: 0.9063
        parallel_step: 0.9313
        packed_matmul: 1.05
        narrow_streaming: 0.983
        short_streaming: 0.9814
        fp4: 0.9979
        experts: 1.05
        experts_memory: 1.019
        routing: 1.016
        prefill_attention: 0.8566
        decode_launch: 0.9899
        decode_attention: 0.9543
        latent_attention: 0.9835
        decode_score: 0.9498
        decode_memory: 0.883
        narrow_cache: 0.9068
        few_heads_slope: 1.006
        exchange: 0.9485
        link: 0.9939
        link_ramp: 1.075
        pcie_slope: 0.9838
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
        calibrated: 1.377
        extrapolated: 1.238
        transferred: 1.337
        uncalibrated: 1.679
      waiting_spread: 1.305
      factors:
        host: 1.168
        matmul_call: 0.7792
        request: 1.213
        scheduling: 1.21
        sequence: 0.7855
        sequence_wait: 2.01
        sampling: 1.01
        intake: 0.9401
        tokenizing: 1.471
        running_step: 0.897
        shared_prefill: 0.3612
        bunching: 0.6522
        launch: 0.9857
        contraction_launch: 1.16
        streaming: 0.9966
        cache: 1.008
        contraction: 1.007
        half: 1.009
        fp8: 0.9962
        matmul: 0.9377
        padding_slope: 0.9951
        tile_start: 1.023
        feed: 1.015
        tail: 1.007
        matmul_memory: 1.032
        unpack: 0.9294
        attention: 1.002
        attention_score: 1.004
        elementwise: 1.006
        arithmetic: 0.9382
        mixed: 0.9057
        strided: 1.173
        layer_norm: 1.122
        gather: 1.032
        fused_index: 0.9958
        norm_row: 0.8776
        norm_memory: 1.006
        graph_launch: 1.075
        parallel_step: 1.096
        packed_matmul: 1.012
        narrow_streaming: 0.9937
        short_streaming: 0.9842
        experts: 1.08
        experts_memory: 0.8994
        routing: 0.9402
        prefill_attention: 1.007
        decode_attention: 0.991
        decode_score: 0.9799
        decode_memory: 1.061
        narrow_cache: 1.082
        few_heads_slope: 1.003
        exchange: 1.166
        exchange_slope: 1.005
        link: 1.038
        link_ramp: 1.057
        pcie_slope: 1.006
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
        calibrated: 1.304
        extrapolated: 1.268
        transferred: 1.468
        uncalibrated: 1.679
      waiting_spread: 2.404
      factors:
        host: 0.8583
        matmul_call: 0.8922
        request: 0.8819
        scheduling: 0.9835
        sequence: 0.8808
        sequence_wait: 0.9049
        sampling: 0.9945
        intake: 1.017
        tokenizing: 1.005
        running_step: 0.9864
        shared_prefill: 3.222
        bunching: 4.156
        launch: 0.9903
        contraction_launch: 1.178
        cache: 0.9962
        issue: 0.9885
        contraction: 0.9627
        half: 0.9751
        matmul: 0.9747
        tile_start: 0.9921
        feed: 0.9835
        tail: 1.009
        matmul_memory: 0.9749
        unpack: 0.9186
        attention: 0.8876
        attention_score: 0.9958
        elementwise: 0.9963
        arithmetic: 0.9556
        mixed: 0.9674
        strided: 0.778
        layer_norm: 1.007
        gather: 1.008
        fused_index: 0.9939
        norm_row: 0.9674
        elementwise_memory: 0.994
        norm_memory: 0.9954
        graph_launch: 1.036
        parallel_step: 1.012
        packed_matmul: 0.9161
        narrow_streaming: 1.017
        short_streaming: 1.005
        fp4: 1.003
        experts: 1.029
        experts_memory: 1.062
        routing: 1.049
        prefill_attention: 0.8838
        decode_launch: 1.004
        decode_attention: 0.972
        decode_score: 1.013
        decode_memory: 0.9583
        narrow_cache: 1.016
        few_heads_slope: 0.9883
        exchange: 0.8869
        exchange_slope: 0.996
        link: 0.9732
        link_ramp: 0.9344
        pcie_slope: 1.017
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
        calibrated: 1.311
        extrapolated: 1.371
        transferred: 1.448
        uncalibrated: 1.784
      waiting_spread: 1.7
      factors:
        host: 0.998
        request: 0.9711
        sequence_wait: 1.023
        sampling: 1.013
        launch: 1.071
        contraction_launch: 1.564
        streaming: 1.003
        issue: 0.9969
        contraction: 1.089
        half: 1.05
        matmul: 1.132
        batched_matmul: 1.002
        tile_start: 1.007
        feed: 1.005
        tail: 0.9884
        tail_slope: 0.9954
        matmul_memory: 1.014
        unpack: 0.9795
        attention: 1.291
        attention_score: 1.002
        attention_memory: 1.009
        arithmetic: 0.9885
        strided: 0.9378
        layer_norm: 0.9793
        norm_row: 0.897
        elementwise_memory: 0.9955
        graph_launch: 0.8434
        packed_matmul: 1.027
        narrow_streaming: 1.005
        vector_mac: 1.004
        experts: 0.8405
        experts_memory: 1.03
        expert_spread: 1.003
        prefill_attention: 1.294
        decode_attention: 1.148
        latent_attention: 1.045
        decode_score: 1.007
        decode_memory: 1.125
