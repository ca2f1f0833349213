# Written by scripts/fit.
version: 1
calibrations:
  t4:
    any:
      factors:
        host: 1.029
        launch: 1.046
        memory: 1.034
        energy: 0.8999
        lone_energy: 1.023
        contraction: 1.081
        fp32: 0.9948
        half: 0.9738
        int8: 1.113
        matmul: 1.048
        batched_matmul: 1.016
        tail: 1.01
        conv: 0.9886
        pointwise_conv: 1.004
        stem_conv: 0.9907
        winograd: 0.9957
        conv_memory: 1.011
        stem_memory: 0.998
        elementwise_memory: 1.004
    torch-eager:
      rows: 58
      precisions: [fp32, amp-fp16]
      kernels: [matmul, batched-matmul, conv, pointwise-conv, grouped-conv, layer-norm, softmax, pool, reduce, gather, batch-norm, elementwise, copy]
      least_macs: 4.08918426e+09
      most_macs: 7.0982828e+12
      least_batch: 1
      most_batch: 256
      spread:
        calibrated: 1.154
      factors:
        host: 1.278
        conv_call: 0.9919
        batch_norm_call: 1.061
        memory: 1.003
        energy: 0.8798
        lone_energy: 1.225
        process_slope: 0.9965
        contraction: 1.007
        matmul: 1.035
        batched_matmul: 1.037
        tail: 0.9913
        conv: 0.9746
        pointwise_conv: 1.01
        stem_conv: 0.9793
        winograd: 0.9903
        conv_memory: 1.025
        stem_memory: 0.9955
        elementwise_memory: 1.012
        batch_norm_memory: 1.002
        softmax_memory: 0.9963
    tensorrt:
      rows: 80
      precisions: [fp16, int8]
      kernels: [matmul, attention, layer-norm, elementwise]
      least_macs: 1.11742157e+10
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.077
      factors:
        launch: 1.115
        contraction_launch: 1.132
        energy: 1.023
        contraction: 1.013
        half: 0.9855
        int8: 1.027
        matmul: 1.073
