# Written by `scripts/fit cpu`, from data with this SHA-256:
# 2e185764c93814f33f58f142c1f20832c86000e4fa9b1189d2407f444df847bc
version: 1
calibrations:
  arm:
    any:
      factors:
        streaming: 1.003
        issue: 1.061
        matmul: 1.009
        batched_matmul: 0.9938
        unfolded_conv: 1.119
        group_call: 0.9951
        group_mac: 1.008
