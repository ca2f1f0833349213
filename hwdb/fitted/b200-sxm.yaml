# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  b200-sxm:
    any:
      factors:
        launch: 0.9815
        memory: 0.9952
        streaming: 1.004
        cache: 0.9695
        issue: 0.9932
        energy: 0.9779
        lone_energy: 0.9912
        contraction: 0.9641
        half: 0.9611
        fp8: 1.009
        matmul: 0.9913
        feed: 0.9965
        matmul_memory: 0.9663
        attention: 0.9901
        attention_score: 0.9935
        attention_memory: 0.9939
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.959
        contraction_launch: 0.9214
        cache: 0.9923
        energy: 0.9779
        lone_energy: 0.9232
        contraction: 0.9909
        half: 0.9901
        fp8: 1.002
        matmul: 0.9805
        tile_start: 0.9875
        feed: 0.9922
        tail: 0.9972
        matmul_memory: 0.9257
        attention: 0.9779
        attention_score: 0.9853
        attention_memory: 0.9863
        mixed: 1.011
