# Written by scripts/fit.
version: 1
calibrations:
  b200-sxm:
    any:
      factors:
        launch: 0.9777
        cache: 0.976
        issue: 0.986
        contraction: 0.9728
        half: 0.9746
        fp8: 1.003
        energy: 0.9882
        matmul: 0.9932
        feed: 0.9972
        matmul_memory: 0.9702
        attention: 0.9927
        attention_score: 0.9946
        attention_memory: 0.9975
        streaming: 1.007
        lone_energy: 0.9951
    torch-eager:
      factors:
        launch: 0.9506
        contraction_launch: 0.9164
        cache: 0.994
        issue: 0.9965
        contraction: 0.9931
        half: 0.9936
        energy: 0.9882
        matmul: 0.9848
        tile_start: 0.9818
        feed: 0.9937
        matmul_memory: 0.9342
        attention: 0.9836
        attention_score: 0.9879
        attention_memory: 0.9944
        streaming: 1.003
        lone_energy: 0.9567
