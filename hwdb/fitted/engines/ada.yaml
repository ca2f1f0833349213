version: 1
calibrations:
  engines/ada:
    any:
      factors:
        launch: 1.031
        memory: 1.005
        streaming: 1.015
        cache: 1.026
        issue: 0.9971
        contraction: 1.069
        half: 1.068
        fp8: 1.002
        matmul: 0.9538
        tail: 0.978
        tail_slope: 0.9961
        matmul_memory: 1.042
        attention: 1.183
        attention_memory: 0.9628
        packed_matmul: 1.024
        width_slope: 0.9915
        bandwidth_slope: 0.9857
        prefill_attention: 1.181
        narrow_cache: 0.977
        few_heads_slope: 1.007
        exchange: 1.02
        exchange_slope: 0.9955
        link: 0.9851
        pcie_slope: 1.015
