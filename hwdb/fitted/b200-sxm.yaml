# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  b200-sxm:
    any:
      factors:
        launch: 0.9812
        memory: 0.9956
        streaming: 1.005
        cache: 0.9706
        issue: 0.9953
        energy: 0.9768
        lone_energy: 0.9907
        contraction: 0.9649
        half: 0.9631
        fp8: 1.007
        matmul: 0.9905
        feed: 0.9965
        matmul_memory: 0.9672
        attention: 0.9915
        attention_score: 0.9953
        attention_memory: 0.9941
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.9581
        contraction_launch: 0.9212
        cache: 0.9926
        energy: 0.9768
        lone_energy: 0.919
        contraction: 0.9911
        half: 0.9906
        matmul: 0.9788
        tile_start: 0.9873
        feed: 0.9921
        tail: 0.9971
        matmul_memory: 0.9277
        attention: 0.9809
        attention_score: 0.9894
        attention_memory: 0.9869
        mixed: 1.009
