# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  b200-sxm:
    any:
      factors:
        launch: 0.9763
        memory: 0.9966
        streaming: 1.004
        cache: 0.9678
        issue: 0.9934
        energy: 0.9773
        lone_energy: 0.9905
        contraction: 0.9724
        half: 0.9676
        fp8: 1.01
        matmul: 0.9943
        feed: 0.997
        matmul_memory: 0.9651
        attention: 0.9919
        attention_score: 0.9936
        attention_memory: 0.9965
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.9475
        contraction_launch: 0.9099
        cache: 0.9918
        energy: 0.9773
        lone_energy: 0.918
        contraction: 0.993
        half: 0.9918
        fp8: 1.002
        matmul: 0.9872
        tile_start: 0.9863
        feed: 0.9933
        tail: 0.9976
        matmul_memory: 0.9233
        attention: 0.9818
        attention_score: 0.9857
        attention_memory: 0.9922
        mixed: 1.016
