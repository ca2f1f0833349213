# Written by scripts/fit.
version: 1
calibrations:
  rtx-pro-6000-server:
    any:
      factors:
        launch: 0.9945
        memory: 0.9841
        streaming: 0.9967
        energy: 0.9898
        lone_energy: 0.9955
        contraction: 0.9623
        half: 0.9771
        fp8: 0.9854
        matmul: 0.9907
        tail: 0.9971
        matmul_memory: 0.9961
        attention: 0.988
        attention_memory: 0.9913
    torch-eager:
      factors:
        launch: 0.9877
        contraction_launch: 0.9823
        energy: 0.9898
        lone_energy: 0.9601
        contraction: 0.9904
        half: 0.9942
        fp8: 0.9963
        matmul: 0.9793
        tail: 0.9935
        matmul_memory: 0.9914
        attention: 0.9732
        attention_memory: 0.9805
