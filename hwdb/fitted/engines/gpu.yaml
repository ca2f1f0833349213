version: 1
calibrations:
  engines/gpu:
    any:
      vendors: [nvidia, apple]
      spread:
        calibrated: 1.2
        extrapolated: 1.4
        transferred: 1.609
        uncalibrated: 1.609
      factors:
        host: 1.039
        matmul_call: 0.6827
        request: 0.9401
        scheduling: 0.8259
        sequence: 0.6375
        sequence_wait: 1.747
        sampling: 1.015
        intake: 1.952
        tokenizing: 1.789
        running_step: 0.8941
        shared_prefill: 1.327
        bunching: 1.575
        launch: 1.327
        clock_slope: 0.9587
        age_slope: 0.9623
        contraction_launch: 1.667
        memory: 1.01
        streaming: 1.061
        cache: 1.291
        issue: 1.211
        energy: 0.9
        narrow_energy: 0.975
        issue_energy: 0.9862
        byte_energy: 0.9263
        lone_energy: 0.9889
        process_slope: 0.9836
        byte_process_slope: 1.009
        contraction: 1.184
        half: 0.9727
        fp8: 0.966
        matmul: 1.025
        batched_matmul: 1.026
        padding_slope: 0.8289
        tile_start: 0.9382
        feed: 0.7461
        tail: 0.8999
        tail_slope: 0.9748
        matmul_memory: 0.9826
        batched_memory: 1.01
        unpack: 1.256
        attention: 1.037
        attention_score: 0.7607
        attention_memory: 2.75
        elementwise: 1.028
        arithmetic: 0.4932
        mixed: 0.493
        strided: 0.5349
        layer_norm: 2.515
        reduce: 0.9922
        gather: 1.056
        fused_index: 0.8614
        norm_row: 1.487
        reduce_row: 0.9944
        elementwise_memory: 0.9793
        norm_memory: 1.007
        copy_memory: 0.9627
        graph_launch: 0.801
        parallel_step: 1.075
        packed_matmul: 1.186
        narrow_streaming: 0.9319
        short_streaming: 0.6429
        fp4: 0.9962
        width_slope: 0.972
        bandwidth_slope: 1.044
        vector_mac: 1.876
        experts: 0.8576
        experts_memory: 1.058
        expert_spread: 0.9757
        routing: 1.366
        prefill_attention: 0.7891
        decode_launch: 2.523
        decode_attention: 2.55
        latent_attention: 1.435
        latent_launch: 1.367
        decode_score: 0.8974
        decode_memory: 1.103
        narrow_cache: 1.074
        few_heads_slope: 0.9167
        exchange: 0.6365
        exchange_slope: 1.082
        link: 1.046
        link_ramp: 3.005
        pcie: 1.036
        pcie_slope: 1.443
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
        uncalibrated: 1.4
      waiting_spread: 1.7
      factors:
        host: 1.21
        matmul_call: 0.7878
        request: 1.479
        scheduling: 0.9689
        sequence: 0.8014
        sequence_wait: 2.002
        sampling: 1.01
        intake: 1.012
        tokenizing: 1.471
        running_step: 0.8975
        shared_prefill: 0.3153
        bunching: 0.6528
        launch: 0.9963
        contraction_launch: 0.6148
        streaming: 0.9969
        cache: 1.013
        issue: 1.016
        lone_energy: 0.9752
        contraction: 0.9715
        half: 0.9606
        fp8: 1.013
        matmul: 0.9707
        padding_slope: 0.9924
        tile_start: 1.043
        feed: 1.003
        tail: 0.9663
        matmul_memory: 0.9968
        unpack: 1.106
        attention: 0.887
        attention_score: 1.024
        attention_memory: 1.004
        elementwise: 1.023
        arithmetic: 0.9714
        mixed: 0.9287
        strided: 0.9131
        layer_norm: 1.689
        gather: 1.042
        fused_index: 0.9906
        norm_row: 0.9287
        elementwise_memory: 1.011
        graph_launch: 1.144
        parallel_step: 1.146
        packed_matmul: 1.053
        narrow_streaming: 1.008
        short_streaming: 0.9932
        fp4: 0.9962
        width_slope: 1.011
        bandwidth_slope: 0.9788
        experts: 1.076
        experts_memory: 0.8804
        expert_spread: 0.9951
        routing: 0.9322
        prefill_attention: 0.9082
        decode_launch: 1.072
        decode_attention: 0.9916
        decode_score: 0.9529
        decode_memory: 1.012
        narrow_cache: 1.118
        few_heads_slope: 1.004
        exchange: 1.11
        exchange_slope: 1.004
        link: 1.028
        link_ramp: 1.054
        pcie_slope: 1.008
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
        uncalibrated: 1.4
      waiting_spread: 1.7
      factors:
        host: 1.048
        matmul_call: 0.9703
        request: 0.7273
        scheduling: 0.8651
        sequence: 0.9103
        sequence_wait: 0.9479
        sampling: 0.9969
        intake: 1.889
        tokenizing: 1.209
        running_step: 1.011
        shared_prefill: 1.442
        bunching: 0.7104
        launch: 0.9606
        contraction_launch: 1.41
        issue: 0.9945
        contraction: 0.9587
        half: 0.9732
        fp8: 0.9966
        matmul: 0.9501
        tile_start: 0.9413
        feed: 0.9904
        tail: 1.01
        matmul_memory: 1.013
        unpack: 1.149
        attention: 0.9001
        attention_score: 0.9621
        attention_memory: 0.9786
        elementwise: 0.9973
        arithmetic: 0.854
        mixed: 0.872
        strided: 1.119
        layer_norm: 0.9259
        gather: 0.9718
        fused_index: 0.9668
        norm_row: 1.381
        elementwise_memory: 0.9958
        norm_memory: 1.005
        copy_memory: 0.9935
        graph_launch: 0.8289
        parallel_step: 0.9312
        packed_matmul: 1.041
        narrow_streaming: 0.9861
        short_streaming: 0.9806
        width_slope: 0.9886
        bandwidth_slope: 0.9802
        experts: 1.024
        experts_memory: 1.035
        routing: 1.026
        prefill_attention: 0.866
        decode_launch: 0.9745
        decode_attention: 0.9641
        latent_attention: 0.9888
        latent_launch: 1.051
        decode_score: 0.9859
        decode_memory: 0.8809
        narrow_cache: 0.8836
        few_heads_slope: 1.005
        exchange: 0.9717
        exchange_slope: 1.002
        link: 0.9928
        link_ramp: 1.086
        pcie_slope: 0.9853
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
        uncalibrated: 1.4
      waiting_spread: 1.7
      factors:
        host: 0.8555
        matmul_call: 0.8938
        request: 0.8794
        scheduling: 0.9856
        sequence: 0.8739
        sequence_wait: 0.8981
        sampling: 0.994
        intake: 1.021
        tokenizing: 1.006
        running_step: 0.9855
        shared_prefill: 3.304
        bunching: 4.149
        launch: 0.9749
        contraction_launch: 1.156
        cache: 0.994
        issue: 0.9914
        contraction: 0.9619
        half: 0.9822
        fp8: 0.9894
        matmul: 0.95
        padding_slope: 1.003
        tile_start: 0.9819
        feed: 0.9861
        tail: 1.011
        matmul_memory: 0.9823
        unpack: 1.073
        attention: 0.9092
        attention_score: 0.9936
        elementwise: 0.9919
        arithmetic: 0.9444
        mixed: 0.9572
        strided: 0.7698
        layer_norm: 0.9318
        gather: 1.006
        fused_index: 0.9895
        norm_row: 0.9659
        elementwise_memory: 0.9923
        norm_memory: 0.9964
        graph_launch: 0.961
        parallel_step: 1.007
        packed_matmul: 0.9938
        narrow_streaming: 1.006
        short_streaming: 0.9976
        fp4: 1.003
        width_slope: 0.9953
        bandwidth_slope: 1.042
        experts: 1.021
        experts_memory: 1.057
        routing: 1.067
        prefill_attention: 0.9034
        decode_launch: 1.013
        decode_attention: 0.9739
        latent_attention: 0.9962
        latent_launch: 0.9662
        decode_score: 1.012
        decode_memory: 0.9591
        narrow_cache: 1.016
        few_heads_slope: 0.9878
        exchange: 0.9031
        exchange_slope: 0.9964
        link: 0.9827
        link_ramp: 0.931
        pcie_slope: 1.021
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
        uncalibrated: 1.4
      waiting_spread: 1.7
      factors:
        host: 1.004
        request: 0.9936
        sequence_wait: 1.025
        sampling: 1.014
        launch: 1.089
        contraction_launch: 1.664
        streaming: 1.004
        cache: 1.004
        issue: 1.006
        contraction: 1.124
        half: 1.088
        matmul: 1.143
        padding_slope: 0.9964
        tile_start: 1.013
        feed: 1.004
        tail: 1.007
        matmul_memory: 1.007
        unpack: 0.9214
        attention: 1.381
        attention_score: 1.006
        attention_memory: 1.086
        arithmetic: 0.9897
        strided: 1.015
        layer_norm: 0.9564
        norm_row: 0.9311
        elementwise_memory: 0.9971
        graph_launch: 0.8791
        packed_matmul: 0.9267
        narrow_streaming: 0.997
        short_streaming: 1.003
        width_slope: 1.004
        bandwidth_slope: 1.002
        vector_mac: 1.037
        experts: 0.8803
        experts_memory: 1.041
        expert_spread: 1.005
        prefill_attention: 1.388
        decode_launch: 0.9968
        decode_attention: 1.134
        latent_attention: 1.044
        decode_score: 1.011
        decode_memory: 1.176
