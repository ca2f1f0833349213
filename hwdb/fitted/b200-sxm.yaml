# Written by scripts/fit.
version: 1
calibrations:
  b200-sxm:
    any:
      factors:
        launch: 0.9788
        streaming: 1.007
        cache: 0.9798
        issue: 0.9867
        energy: 0.9883
        lone_energy: 0.9951
        contraction: 0.9748
        half: 0.9744
        fp8: 1.004
        matmul: 0.9942
        feed: 0.9974
        matmul_memory: 0.9729
        attention: 0.9927
        attention_score: 0.9934
        attention_memory: 0.997
    torch-eager:
      factors:
        launch: 0.953
        contraction_launch: 0.914
        streaming: 1.003
        cache: 0.9949
        issue: 0.9967
        energy: 0.9883
        lone_energy: 0.9571
        contraction: 0.9936
        half: 0.9935
        matmul: 0.9869
        tile_start: 0.9803
        feed: 0.9941
        matmul_memory: 0.9401
        attention: 0.9836
        attention_score: 0.9853
        attention_memory: 0.9934
        mixed: 1.003
