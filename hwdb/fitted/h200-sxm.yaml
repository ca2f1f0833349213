# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  h200-sxm:
    any:
      factors:
        streaming: 1.003
        cache: 0.9971
        issue: 0.9963
        energy: 0.9848
        lone_energy: 0.9935
        contraction: 0.9669
        half: 0.9735
        fp8: 0.9953
        matmul: 0.991
        tail: 0.9974
        matmul_memory: 0.9896
        attention: 0.9915
        attention_score: 0.9973
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.002
        contraction_launch: 0.9876
        energy: 0.9848
        lone_energy: 0.9428
        contraction: 0.9916
        half: 0.9933
        matmul: 0.9798
        feed: 0.997
        tail: 0.9941
        matmul_memory: 0.9768
        attention: 0.981
        attention_score: 0.994
        attention_memory: 1.003
