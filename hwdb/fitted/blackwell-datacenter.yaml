# Written by scripts/fit.
version: 1
calibrations:
  blackwell-datacenter:
    any:
      factors:
        launch: 0.9505
        streaming: 1.007
        cache: 0.9761
        issue: 0.9857
        contraction: 0.9728
        half: 0.9746
        fp8: 1.003
        matmul: 0.9848
        feed: 0.9937
        matmul_memory: 0.9344
        attention: 0.9836
        attention_score: 0.9877
        attention_memory: 0.9943
