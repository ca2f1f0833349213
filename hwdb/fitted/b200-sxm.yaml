# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  b200-sxm:
    any:
      factors:
        launch: 0.976
        memory: 0.9937
        streaming: 1.004
        cache: 0.9656
        issue: 0.9956
        energy: 0.9763
        lone_energy: 0.99
        contraction: 0.9728
        half: 0.9684
        fp8: 1.009
        matmul: 0.994
        feed: 0.997
        matmul_memory: 0.9639
        attention: 0.9925
        attention_score: 0.995
        attention_memory: 0.9932
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.9467
        contraction_launch: 0.9099
        cache: 0.9913
        energy: 0.9763
        lone_energy: 0.9139
        contraction: 0.9931
        half: 0.992
        fp8: 1.002
        matmul: 0.9866
        tile_start: 0.9864
        feed: 0.9933
        tail: 0.9974
        matmul_memory: 0.9206
        attention: 0.9832
        attention_score: 0.9888
        attention_memory: 0.9848
        mixed: 1.016
