# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  arm:
    any:
      factors:
        issue: 1.063
        contraction: 0.9862
        fp32: 0.9862
        matmul: 0.9946
        batched_matmul: 0.9855
        group_call: 0.9979
        group_mac: 1.015
