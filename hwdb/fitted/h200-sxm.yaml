# Written by scripts/fit.
version: 1
calibrations:
  h200-sxm:
    any:
      factors:
        launch: 0.997
        memory: 1.007
        issue: 0.9949
        contraction: 0.9761
        half: 0.9855
        fp8: 0.9926
        energy: 0.9934
        matmul: 0.992
        matmul_memory: 0.9913
        attention: 0.9954
        attention_memory: 1.006
        streaming: 1.006
        lone_energy: 0.9968
    torch-eager:
      factors:
        launch: 0.9934
        contraction_launch: 0.9787
        contraction: 0.994
        half: 0.9964
        energy: 0.9934
        matmul: 0.9821
        feed: 0.9969
        tail: 0.9967
        matmul_memory: 0.9805
        attention: 0.9897
        attention_score: 0.9972
        attention_memory: 1.014
        lone_energy: 0.9713
