# Written by scripts/fit.
version: 1
calibrations:
  b200-sxm:
    any:
      factors:
        launch: 1.002
        memory: 0.9919
        cache: 0.9931
        issue: 0.9876
        contraction: 0.9735
        half: 0.965
        fp8: 1.017
        energy: 0.9921
        matmul: 0.9866
        feed: 0.9948
        tail: 1.009
        tail_slope: 1.002
        matmul_memory: 0.9867
        attention: 0.993
        attention_score: 0.9939
        attention_memory: 0.9965
    torch-eager:
      factors:
        launch: 1.005
        contraction_launch: 1.008
        issue: 0.9969
        contraction: 0.9933
        half: 0.9911
        fp8: 1.004
        matmul: 0.9701
        tile_start: 0.9882
        feed: 0.9882
        tail: 1.019
        tail_slope: 1.005
        matmul_memory: 0.9704
        attention: 0.9844
        attention_score: 0.9864
        attention_memory: 0.9921
