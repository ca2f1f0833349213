# Written by `scripts/fit cpu`, from data with this SHA-256:
# 2e185764c93814f33f58f142c1f20832c86000e4fa9b1189d2407f444df847bc
version: 1
calibrations:
  arm:
    any:
      factors:
        issue: 1.081
        contraction: 0.9856
        fp32: 0.9856
        matmul: 0.9907
        batched_matmul: 0.9886
        group_call: 1.002
        group_mac: 1.028
