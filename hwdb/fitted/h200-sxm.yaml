# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  h200-sxm:
    any:
      factors:
        launch: 0.9961
        memory: 1.003
        streaming: 1.003
        cache: 0.9955
        issue: 0.997
        energy: 0.9848
        lone_energy: 0.993
        contraction: 0.9735
        half: 0.9795
        fp8: 0.996
        matmul: 0.9925
        tail: 0.9976
        matmul_memory: 0.9884
        attention: 0.9941
        attention_score: 0.9977
        attention_memory: 1.007
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.9913
        contraction_launch: 0.9737
        energy: 0.9848
        lone_energy: 0.9384
        contraction: 0.9933
        half: 0.9948
        matmul: 0.9832
        feed: 0.997
        tail: 0.9947
        matmul_memory: 0.9741
        attention: 0.9867
        attention_score: 0.9949
        attention_memory: 1.015
