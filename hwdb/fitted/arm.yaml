# Written by `scripts/fit cpu`, from data with this SHA-256:
# b207db532be92814de2bc6f3334052ea4e27161dded0a6f4612554f8788a4bbe
version: 1
calibrations:
  arm:
    any:
      factors:
        streaming: 1.003
        issue: 1.117
        contraction: 1.013
        fp32: 1.013
        matmul: 1.019
        group_mac: 1.037
