# Written by `scripts/fit gpu`, from data with this SHA-256:
# 0f9828aae3094d3fce57a8667b05c04d26a92b43c8e3d972488642d36f06df57
version: 1
calibrations:
  h200-sxm:
    any:
      factors:
        streaming: 1.003
        cache: 0.9965
        issue: 0.9943
        energy: 0.9845
        lone_energy: 0.9935
        contraction: 0.9658
        half: 0.9718
        fp8: 0.9957
        matmul: 0.9921
        tail: 0.9976
        matmul_memory: 0.9892
        attention: 0.9894
        attention_score: 0.9958
        attention_memory: 1.002
    torch-eager:
      timed_on:
      - {models: 0}
      factors:
        launch: 1.003
        contraction_launch: 0.9878
        energy: 0.9845
        lone_energy: 0.9429
        contraction: 0.9913
        half: 0.9929
        matmul: 0.9823
        feed: 0.9973
        tail: 0.9945
        matmul_memory: 0.9759
        attention: 0.9763
        attention_score: 0.9905
        attention_memory: 1.005
