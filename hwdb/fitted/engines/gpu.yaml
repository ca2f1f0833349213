version: 1
calibrations:
  engines/gpu:
    any:
      spread:
        calibrated: 1.2
        extrapolated: 1.4
        transferred: 1.609
      factors:
        host: 1.03
        matmul_call: 0.6801
        request: 0.7942
        scheduling: 0.9291
        sequence: 0.6306
        sequence_wait: 1.729
        sampling: 1.013
        intake: 1.882
        tokenizing: 1.843
        running_step: 0.8927
        shared_prefill: 1.371
        bunching: 1.582
        launch: 0.9897
        contraction_launch: 2.75
        streaming: 0.98
        cache: 1.116
        issue: 0.7145
        energy: 1.033
        narrow_energy: 0.888
        byte_energy: 1.669
        process_slope: 1.034
        byte_process_slope: 0.9319
        contraction: 1.288
        half: 1.054
        fp8: 0.9162
        matmul: 0.867
        batched_matmul: 1.04
        padding_slope: 1.067
        tile_start: 0.981
        feed: 0.8796
        tail: 1.303
        tail_slope: 0.8778
        matmul_memory: 1.723
        batched_memory: 1.023
        unpack: 0.7797
        attention: 1.128
        attention_score: 0.7239
        attention_memory: 2.187
        elementwise: 0.9945
        arithmetic: 0.6735
        mixed: 0.6149
        strided: 0.9043
        layer_norm: 1.315
        reduce: 0.9974
        gather: 1.123
        fused_index: 0.9099
        norm_row: 2.343
        elementwise_memory: 0.9147
        norm_memory: 1.049
        copy_memory: 0.9685
        graph_launch: 0.8545
        parallel_step: 1.068
        packed_matmul: 1.105
        narrow_streaming: 0.9452
        short_streaming: 0.6056
        fp4: 1.08
        vector_mac: 1.085
        experts: 0.6839
        experts_memory: 1.03
        expert_spread: 1.005
        routing: 0.9665
        prefill_attention: 0.8163
        decode_launch: 0.8618
        decode_attention: 2.534
        latent_attention: 1.456
        decode_score: 0.8706
        decode_memory: 1.134
        narrow_cache: 0.9663
        few_heads_slope: 0.9047
        exchange: 0.7109
        exchange_slope: 1.049
        link: 1.073
        link_ramp: 2.888
        pcie: 0.9646
        pcie_slope: 1.192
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
        calibrated: 1.2
        extrapolated: 1.4
        transferred: 1.4
      waiting_spread: 1.7
      factors:
        host: 1.056
        matmul_call: 0.9736
        request: 0.7611
        scheduling: 0.7916
        sequence: 0.9094
        sequence_wait: 0.9296
        sampling: 0.9963
        intake: 1.965
        tokenizing: 1.246
        running_step: 1.011
        shared_prefill: 1.393
        bunching: 0.7057
        launch: 0.9503
        contraction_launch: 1.327
        energy: 0.9904
        byte_process_slope: 1.003
        contraction: 0.9537
        half: 0.9616
        fp8: 1.006
        matmul: 0.9641
        padding_slope: 1.008
        tile_start: 0.9684
        feed: 0.9858
        tail: 1.006
        matmul_memory: 1.004
        unpack: 0.8831
        attention: 0.8714
        attention_score: 0.9782
        attention_memory: 0.9865
        elementwise: 0.9971
        arithmetic: 0.9353
        mixed: 0.9379
        strided: 1.121
        layer_norm: 1.019
        gather: 0.9966
        fused_index: 0.9774
        norm_row: 1.751
        elementwise_memory: 0.993
        norm_memory: 1.007
        copy_memory: 0.9945
        graph_launch: 0.9125
        parallel_step: 0.9398
        packed_matmul: 1.038
        narrow_streaming: 0.9858
        short_streaming: 0.9858
        fp4: 0.9978
        experts: 1.037
        experts_memory: 1.006
        routing: 1.011
        prefill_attention: 0.8524
        decode_launch: 0.9909
        decode_attention: 0.9573
        latent_attention: 0.9872
        decode_score: 0.9484
        decode_memory: 0.8694
        narrow_cache: 0.9
        few_heads_slope: 1.007
        exchange: 0.95
        link: 0.9955
        link_ramp: 1.077
        pcie_slope: 0.9839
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
        calibrated: 1.2
        extrapolated: 1.4
        transferred: 1.4
      waiting_spread: 1.7
      factors:
        host: 1.173
        matmul_call: 0.7859
        request: 1.22
        scheduling: 1.194
        sequence: 0.7922
        sequence_wait: 1.968
        sampling: 1.009
        intake: 0.9411
        tokenizing: 1.468
        running_step: 0.8953
        shared_prefill: 0.3627
        bunching: 0.6497
        launch: 0.9841
        contraction_launch: 1.132
        streaming: 0.9977
        cache: 1.008
        issue: 0.9969
        energy: 0.997
        contraction: 1.005
        half: 1.003
        matmul: 0.9409
        padding_slope: 0.9958
        tile_start: 1.021
        feed: 1.014
        tail: 1.006
        matmul_memory: 1.034
        unpack: 0.9094
        attention: 1.006
        attention_score: 1.005
        attention_memory: 0.9962
        elementwise: 1.004
        arithmetic: 0.9596
        mixed: 0.9187
        strided: 1.134
        layer_norm: 1.079
        gather: 1.033
        fused_index: 0.9952
        norm_row: 0.8733
        elementwise_memory: 0.9979
        norm_memory: 1.008
        graph_launch: 1.081
        parallel_step: 1.105
        narrow_streaming: 0.9965
        short_streaming: 0.9886
        fp4: 1.003
        experts: 1.063
        experts_memory: 0.8918
        expert_spread: 0.9978
        routing: 0.936
        prefill_attention: 1.011
        decode_attention: 0.9926
        decode_score: 0.9823
        decode_memory: 1.069
        narrow_cache: 1.091
        few_heads_slope: 1.005
        exchange: 1.161
        exchange_slope: 1.005
        link: 1.037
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
        calibrated: 1.2
        extrapolated: 1.4
        transferred: 1.4
      waiting_spread: 1.7
      factors:
        host: 0.8649
        matmul_call: 0.8895
        request: 0.8846
        scheduling: 0.9829
        sequence: 0.8753
        sequence_wait: 0.9237
        sampling: 0.9951
        intake: 1.018
        tokenizing: 1.007
        running_step: 0.9861
        shared_prefill: 3.115
        bunching: 4.221
        launch: 0.9919
        contraction_launch: 1.15
        streaming: 0.9971
        cache: 0.996
        issue: 0.9926
        energy: 1.01
        byte_process_slope: 0.9945
        contraction: 0.9552
        half: 0.9776
        fp8: 0.9908
        matmul: 0.9365
        tile_start: 0.9967
        feed: 0.9846
        tail: 1.009
        matmul_memory: 0.9745
        unpack: 0.983
        attention: 0.8954
        attention_score: 0.9959
        elementwise: 0.9976
        arithmetic: 0.9724
        mixed: 0.9742
        strided: 0.7884
        layer_norm: 1.017
        gather: 1.012
        fused_index: 0.9937
        norm_row: 0.979
        elementwise_memory: 0.9944
        norm_memory: 0.9959
        graph_launch: 1.028
        parallel_step: 1.028
        narrow_streaming: 1.008
        short_streaming: 0.9952
        fp4: 1.003
        experts: 1.04
        experts_memory: 1.08
        routing: 1.055
        prefill_attention: 0.8917
        decode_launch: 1.003
        decode_attention: 0.9608
        latent_attention: 1.003
        decode_score: 1.014
        decode_memory: 0.9628
        narrow_cache: 1.016
        few_heads_slope: 0.987
        exchange: 0.8889
        exchange_slope: 0.9965
        link: 0.9724
        link_ramp: 0.9332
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
        calibrated: 1.2
        extrapolated: 1.4
        transferred: 1.4
      waiting_spread: 1.7
      factors:
        host: 0.9969
        request: 0.9671
        sequence_wait: 1.023
        sampling: 1.013
        launch: 1.077
        contraction_launch: 1.592
        streaming: 1.004
        cache: 1.003
        energy: 1.003
        contraction: 1.104
        half: 1.062
        matmul: 1.168
        batched_matmul: 1.002
        tile_start: 1.007
        feed: 1.008
        tail: 0.9939
        tail_slope: 0.9964
        matmul_memory: 1.019
        unpack: 0.9878
        attention: 1.283
        attention_score: 1.003
        attention_memory: 1.066
        arithmetic: 0.9938
        strided: 0.9626
        layer_norm: 0.9862
        norm_row: 0.9076
        elementwise_memory: 0.9967
        graph_launch: 0.8424
        packed_matmul: 0.9684
        narrow_streaming: 1.007
        vector_mac: 1.005
        experts: 0.8535
        experts_memory: 1.034
        expert_spread: 1.004
        prefill_attention: 1.286
        decode_launch: 0.9979
        decode_attention: 1.156
        latent_attention: 1.038
        decode_score: 1.007
        decode_memory: 1.126
        few_heads_slope: 0.9979
