# Written by `scripts/fit engines`, from data with this SHA-256:
# ce1b2ca087a259af4b3770b76941cc7d49ac3a1b9198b8695ed2e67b50972bcd
version: 1
calibrations:
  engines/ada:
    any:
      factors:
        launch: 0.9949
        memory: 0.9862
        streaming: 0.9785
        contraction: 1.098
        half: 1.125
        fp8: 0.9788
        matmul: 0.928
        tail: 0.9849
        tail_slope: 0.9972
        attention: 1.258
        packed_matmul: 1.053
        narrow_streaming: 0.9881
        short_streaming: 0.9953
        prefill_attention: 1.26
        narrow_cache: 0.9827
        few_heads_slope: 1.005
        exchange: 1.016
        exchange_slope: 0.9924
        link: 0.9871
        link_ramp: 0.9938
        pcie_slope: 1.007
