# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  h200-sxm:
    any:
      factors:
        streaming: 1.003
        cache: 0.997
        issue: 0.9962
        energy: 0.9848
        lone_energy: 0.9935
        contraction: 0.9669
        half: 0.9734
        fp8: 0.9954
        matmul: 0.9911
        tail: 0.9974
        matmul_memory: 0.9895
        attention: 0.9914
        attention_score: 0.9973
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.003
        contraction_launch: 0.9877
        energy: 0.9848
        lone_energy: 0.9432
        contraction: 0.9916
        half: 0.9933
        matmul: 0.98
        feed: 0.997
        tail: 0.9941
        matmul_memory: 0.9765
        attention: 0.9808
        attention_score: 0.9939
        attention_memory: 1.004
