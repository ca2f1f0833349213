# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/rtx-pro-6000-server:
    any:
      factors:
        memory: 0.977
        streaming: 0.9961
        cache: 1.012
        energy: 0.9939
        lone_energy: 0.9974
        contraction: 0.9976
        half: 1.009
        fp8: 0.9886
        matmul: 0.9978
        attention_memory: 0.9941
        bandwidth_slope: 1.003
        decode_memory: 0.9862
    vllm:
      timed_on:
      - {models: 0}
      factors:
        contraction_launch: 0.9958
        memory: 0.9974
        energy: 0.9939
        lone_energy: 0.9772
        half: 1.002
        fp8: 0.9971
        matmul: 0.9951
        tail: 1.005
        attention: 0.9972
        attention_score: 1.002
        attention_memory: 0.9867
        bandwidth_slope: 1.006
        decode_memory: 0.9693
        few_heads_slope: 0.9955
