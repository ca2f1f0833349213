# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  b200-sxm:
    any:
      factors:
        launch: 0.9815
        memory: 0.9953
        streaming: 1.004
        cache: 0.9704
        issue: 0.9953
        energy: 0.9774
        lone_energy: 0.9909
        contraction: 0.965
        half: 0.963
        fp8: 1.008
        matmul: 0.9907
        feed: 0.9965
        matmul_memory: 0.9672
        attention: 0.9914
        attention_score: 0.9952
        attention_memory: 0.9939
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.9588
        contraction_launch: 0.9214
        cache: 0.9925
        energy: 0.9774
        lone_energy: 0.921
        contraction: 0.9911
        half: 0.9906
        matmul: 0.9792
        tile_start: 0.9873
        feed: 0.9921
        tail: 0.9971
        matmul_memory: 0.9276
        attention: 0.9807
        attention_score: 0.9893
        attention_memory: 0.9863
        mixed: 1.01
