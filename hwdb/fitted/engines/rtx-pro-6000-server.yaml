version: 1
calibrations:
  engines/rtx-pro-6000-server:
    any:
      factors:
        launch: 0.9961
        memory: 0.9769
        streaming: 0.9974
        cache: 1.012
        energy: 0.9948
        contraction: 1.004
        half: 1.015
        fp8: 0.9886
        attention_memory: 0.9915
        bandwidth_slope: 1.002
        decode_memory: 0.9861
    vllm:
      timed_on:
      - {models: 0}
      factors:
        launch: 0.9913
        contraction_launch: 0.9819
        memory: 0.9974
        energy: 0.9948
        lone_energy: 0.9801
        half: 1.004
        fp8: 0.9971
        matmul: 1.003
        attention_score: 1.003
        attention_memory: 0.9811
        graph_launch: 0.9865
        bandwidth_slope: 1.005
        prefill_attention: 1.004
        decode_memory: 0.9691
        few_heads_slope: 0.9964
