# Written by scripts/fit.
version: 1
calibrations:
  b200-sxm:
    any:
      factors:
        launch: 0.9777
        streaming: 1.007
        cache: 0.9761
        issue: 0.9857
        energy: 0.9883
        lone_energy: 0.9951
        contraction: 0.9728
        half: 0.9746
        fp8: 1.003
        matmul: 0.9932
        feed: 0.9972
        matmul_memory: 0.9703
        attention: 0.9927
        attention_score: 0.9945
        attention_memory: 0.9974
    torch-eager:
      factors:
        launch: 0.9505
        contraction_launch: 0.9164
        streaming: 1.003
        cache: 0.994
        issue: 0.9964
        energy: 0.9883
        lone_energy: 0.9569
        contraction: 0.9931
        half: 0.9936
        matmul: 0.9848
        tile_start: 0.9814
        feed: 0.9937
        matmul_memory: 0.9344
        attention: 0.9836
        attention_score: 0.9877
        attention_memory: 0.9943
