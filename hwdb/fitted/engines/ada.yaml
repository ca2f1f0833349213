version: 1
calibrations:
  engines/ada:
    any:
      factors:
        launch: 0.9606
        memory: 0.9836
        streaming: 0.9748
        energy: 0.9979
        contraction: 1.124
        half: 1.15
        fp8: 0.9808
        matmul: 0.9462
        tail: 0.9879
        tail_slope: 0.9979
        attention: 1.272
        packed_matmul: 1.04
        narrow_streaming: 0.982
        short_streaming: 0.9917
        prefill_attention: 1.275
        narrow_cache: 0.9875
        few_heads_slope: 1.004
        exchange: 1.011
        exchange_slope: 0.9927
        link: 0.9907
        link_ramp: 0.9924
        pcie_slope: 1.007
