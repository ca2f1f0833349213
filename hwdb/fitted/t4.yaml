# Written by scripts/fit.
version: 1
calibrations:
  t4:
    any:
      factors:
        host: 1.028
        launch: 1.042
        memory: 1.025
        contraction: 1.073
        fp32: 0.9866
        half: 0.9906
        int8: 1.094
        energy: 0.9967
        matmul: 1.054
        batched_matmul: 1.018
        tail: 1.006
        conv: 0.9879
        stem_conv: 0.9915
        winograd: 0.9956
        conv_memory: 1.007
        elementwise_memory: 1.004
        stem_memory: 0.9953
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
        host: 1.269
        conv_call: 0.9915
        batch_norm_call: 1.058
        contraction: 1.003
        fp32: 0.9966
        energy: 0.9852
        process_slope: 0.9963
        matmul: 1.016
        batched_matmul: 1.042
        tail: 0.9939
        conv: 0.9729
        stem_conv: 0.981
        winograd: 0.9901
        conv_memory: 1.017
        elementwise_memory: 1.011
        softmax_memory: 0.9967
        stem_memory: 0.9895
    tensorrt:
      rows: 80
      precisions: [fp16, int8]
      kernels: [matmul, attention, layer-norm, elementwise]
      least_macs: 1.11742157e+10
      most_macs: 1.57712541e+13
      least_batch: 1
      most_batch: 128
      spread:
        calibrated: 1.082
      factors:
        launch: 1.105
        contraction_launch: 1.117
        contraction: 1.015
        int8: 1.023
        energy: 1.014
        process_slope: 1.004
        matmul: 1.109
