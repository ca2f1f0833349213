version: 1
devices:
  xeon-8375c:
    name: Xeon Platinum 8375C (Ice Lake; c6i, r6i)
    kind: cpu
    vendor: intel
    architecture: x86
    units: 32
    clock: 3500 MHz
    peak:
      fp32: 7.17 TFLOPS
      int8: 28.7 TOPS
    bandwidth: 204.8 GB/s
    cache: 54 MiB
    power: 300 W
    process: 10 nm
    sources:
      - https://github.com/aws/karpenter-provider-aws/blob/1d927085dd81/website/content/en/docs/reference/instance-types.md
    unchecked: [units, fp32, int8, bandwidth, cache, power, process]
    notes: >-
      64 FP32 FLOP/cycle/core (AVX-512). Base 2900 MHz.
