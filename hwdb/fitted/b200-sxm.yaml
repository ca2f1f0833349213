# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  b200-sxm:
    any:
      factors:
        launch: 0.9783
        memory: 0.9939
        streaming: 1.004
        cache: 0.9719
        issue: 0.9898
        energy: 0.9773
        lone_energy: 0.9901
        contraction: 0.9749
        half: 0.9716
        fp8: 1.008
        matmul: 0.9943
        feed: 0.9974
        matmul_memory: 0.9672
        attention: 0.9931
        attention_score: 0.9925
        attention_memory: 0.9926
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.9518
        contraction_launch: 0.91
        cache: 0.9929
        issue: 0.9974
        energy: 0.9773
        lone_energy: 0.9146
        contraction: 0.9937
        half: 0.9928
        matmul: 0.9871
        tile_start: 0.9844
        feed: 0.9942
        tail: 0.9979
        matmul_memory: 0.9278
        attention: 0.9844
        attention_score: 0.9833
        attention_memory: 0.9834
        mixed: 1.011
