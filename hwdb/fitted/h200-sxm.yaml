# Written by scripts/fit.
version: 1
calibrations:
  h200-sxm:
    any:
      factors:
        launch: 0.997
        memory: 1.007
        streaming: 1.005
        issue: 0.9949
        energy: 0.9934
        lone_energy: 0.9968
        contraction: 0.9762
        half: 0.9856
        fp8: 0.9926
        matmul: 0.9921
        matmul_memory: 0.9913
        attention: 0.9954
        attention_memory: 1.006
    torch-eager:
      factors:
        launch: 0.9933
        contraction_launch: 0.9788
        energy: 0.9934
        lone_energy: 0.9715
        contraction: 0.994
        half: 0.9964
        matmul: 0.9822
        feed: 0.9969
        tail: 0.9967
        matmul_memory: 0.9805
        attention: 0.9897
        attention_score: 0.9972
        attention_memory: 1.014
