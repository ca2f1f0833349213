# Written by scripts/fit.
version: 1
calibrations:
  blackwell-datacenter:
    any:
      factors:
        launch: 1.005
        memory: 0.9964
        cache: 0.9931
        issue: 0.9876
        contraction: 0.9735
        half: 0.965
        fp8: 1.017
        energy: 0.9921
        matmul: 0.9701
        feed: 0.9882
        tail: 1.019
        tail_slope: 1.005
        matmul_memory: 0.9704
        attention: 0.9844
        attention_score: 0.9864
        attention_memory: 0.9921
