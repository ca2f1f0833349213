# Written by scripts/fit.
version: 1
calibrations:
  h200-sxm:
    any:
      factors:
        launch: 0.9973
        memory: 1.007
        streaming: 1.006
        issue: 0.9953
        energy: 0.993
        lone_energy: 0.9966
        contraction: 0.9778
        half: 0.9866
        fp8: 0.993
        matmul: 0.993
        matmul_memory: 0.9923
        attention: 0.9954
        attention_memory: 1.006
    torch-eager:
      factors:
        launch: 0.9938
        contraction_launch: 0.9764
        streaming: 1.002
        energy: 0.993
        lone_energy: 0.9697
        contraction: 0.9944
        half: 0.9966
        matmul: 0.9842
        feed: 0.9972
        tail: 0.9967
        matmul_memory: 0.9828
        attention: 0.9897
        attention_score: 0.9964
        attention_memory: 1.014
