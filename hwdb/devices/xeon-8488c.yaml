version: 1
devices:
  xeon-8488c:
    name: Xeon Platinum 8488C (Sapphire Rapids; c7i)
    kind: cpu
    vendor: intel
    architecture: x86
    units: 48
    clock: 3200 MHz
    peak:
      fp32: 9.83 TFLOPS
      bf16: 157 TFLOPS
      int8: 315 TOPS
    bandwidth: 307.2 GB/s
    cache: 105 MiB
    power: 385 W
    process: 10 nm
    sources:
      - https://github.com/aws/karpenter-provider-aws/blob/1d927085dd81/website/content/en/docs/reference/instance-types.md
    unchecked: [units, fp32, bf16, int8, bandwidth, cache, power, process]
    notes: >-
      64 FP32 FLOP/cycle/core; AMX 1024 BF16 and 2048 INT8.
