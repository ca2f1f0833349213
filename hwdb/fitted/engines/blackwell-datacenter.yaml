version: 1
calibrations:
  engines/blackwell-datacenter:
    any:
      factors:
        launch: 0.9335
        memory: 0.9897
        streaming: 1.002
        cache: 1.025
        issue: 0.9439
        contraction: 0.9687
        half: 0.9859
        fp8: 0.974
        matmul: 1.03
        matmul_memory: 1.021
        attention: 0.9403
        attention_score: 0.9842
        arithmetic: 0.9964
        mixed: 0.9928
        strided: 1.005
        norm_row: 0.9924
        packed_matmul: 0.9802
        narrow_streaming: 1.014
        short_streaming: 0.9906
        fp4: 1.009
        experts: 0.9737
        experts_memory: 0.8781
        routing: 0.9193
        prefill_attention: 0.9254
        decode_launch: 0.9897
        decode_memory: 1.036
        narrow_cache: 0.9481
        few_heads_slope: 1.022
        exchange: 1.195
        exchange_slope: 1.01
        link: 1.072
        link_ramp: 1.081
