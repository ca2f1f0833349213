# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  arm:
    any:
      factors:
        streaming: 1.003
        issue: 1.111
        contraction: 1.011
        fp32: 1.011
        matmul: 1.023
        batched_matmul: 0.9928
        group_mac: 1.038
