# Written by scripts/fit.
version: 1
calibrations:
  rtx-pro-6000-server:
    any:
      factors:
        launch: 0.997
        memory: 0.9959
        contraction: 0.9414
        half: 0.9739
        fp8: 0.9664
        energy: 0.993
        matmul: 0.9821
        tail: 0.9892
        attention: 0.9901
        attention_memory: 0.9915
    torch-eager:
      factors:
        launch: 0.9932
        contraction_launch: 0.9894
        contraction: 0.985
        half: 0.9934
        fp8: 0.9915
        matmul: 0.9603
        tail: 0.976
        tail_slope: 0.9979
        attention: 0.9779
        attention_memory: 0.9811
