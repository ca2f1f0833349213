# Written by scripts/fit.
version: 1
calibrations:
  t4:
    any:
      factors:
        host: 1.028
        launch: 1.044
        memory: 1.032
        contraction: 1.078
        fp32: 0.9967
        half: 0.97
        int8: 1.112
        energy: 0.8977
        matmul: 1.047
        batched_matmul: 1.016
        tail: 1.011
        conv: 0.9884
        pointwise_conv: 1.003
        stem_conv: 0.9919
        winograd: 0.9958
        conv_memory: 1.009
        elementwise_memory: 1.005
        stem_memory: 0.9962
        lone_energy: 1.022
    torch-eager:
      rows: 58
      precisions: [fp32, amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, layer-norm, softmax, pool, reduce, gather, batch-norm, elementwise, copy]
      least_macs: 4.08918426e+09
      most_macs: 7.0982828e+12
      least_batch: 1
      most_batch: 256
      spread:
        calibrated: 1.156
      factors:
        host: 1.271
        conv_call: 0.9917
        batch_norm_call: 1.058
        memory: 1.002
        contraction: 1.007
        energy: 0.876
        process_slope: 0.9964
        matmul: 1.034
        batched_matmul: 1.037
        tail: 0.9912
        conv: 0.9741
        pointwise_conv: 1.007
        stem_conv: 0.9818
        winograd: 0.9905
        conv_memory: 1.02
        elementwise_memory: 1.013
        softmax_memory: 0.9968
        stem_memory: 0.9914
        lone_energy: 1.219
    tensorrt:
      rows: 80
      precisions: [fp16, int8]
      kernels: [matmul, attention, layer-norm, elementwise]
      least_macs: 1.11742157e+10
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.156
      factors:
        launch: 1.112
        contraction_launch: 1.125
        contraction: 1.012
        half: 0.9853
        int8: 1.027
        energy: 1.025
        matmul: 1.073
