# Written by scripts/fit.
version: 1
calibrations:
  t4:
    any:
      factors:
        host: 1.028
        launch: 1.044
        memory: 1.032
        energy: 0.8981
        lone_energy: 1.022
        contraction: 1.078
        fp32: 0.9963
        half: 0.9704
        int8: 1.112
        matmul: 1.047
        batched_matmul: 1.016
        tail: 1.011
        conv: 0.9885
        pointwise_conv: 1.003
        stem_conv: 0.9915
        winograd: 0.9958
        conv_memory: 1.009
        stem_memory: 0.9964
        elementwise_memory: 1.005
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
        energy: 0.8766
        lone_energy: 1.22
        process_slope: 0.9964
        contraction: 1.007
        matmul: 1.034
        batched_matmul: 1.037
        tail: 0.9913
        conv: 0.9744
        pointwise_conv: 1.007
        stem_conv: 0.9809
        winograd: 0.9905
        conv_memory: 1.021
        stem_memory: 0.9919
        elementwise_memory: 1.013
        softmax_memory: 0.9966
    tensorrt:
      rows: 80
      precisions: [fp16, int8]
      kernels: [matmul, attention, layer-norm, elementwise]
      least_macs: 1.11742157e+10
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.079
      factors:
        launch: 1.112
        contraction_launch: 1.125
        energy: 1.025
        contraction: 1.012
        half: 0.9852
        int8: 1.027
        matmul: 1.072
