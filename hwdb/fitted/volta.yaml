# Written by scripts/fit.
version: 1
calibrations:
  volta:
    any:
      factors:
        launch: 1.054
        memory: 1.003
        issue: 0.9926
        contraction: 0.9871
        fp32: 0.953
        half: 1.108
        int8: 0.9344
        energy: 0.9933
        matmul: 0.9272
        batched_matmul: 0.9936
        tail: 1.043
        batched_memory: 1.017
        conv: 0.981
        pointwise_conv: 0.9844
        stem_conv: 0.9808
        winograd: 0.9836
        attention: 1.076
        elementwise_memory: 1.002
        grouped_fp32: 1.012
