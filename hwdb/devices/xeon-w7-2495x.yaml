version: 1
devices:
  xeon-w7-2495x:
    name: Xeon w7-2495X
    kind: cpu
    vendor: intel
    architecture: x86
    units: 24
    clock: 2500 MHz
    boost_clock: 4800 MHz
    peak:
      fp32: 3.84 TFLOPS
      bf16: 61.4 TFLOPS
      int8: 123 TOPS
    bandwidth: 153.6 GB/s
    cache: 45 MiB
    power: 225 W
    process: 10 nm
    sources:
      - https://github.com/mlcommons/cm4mlperf-results/tree/84d8b84c6d6e/experiment
    unchecked: [clock, fp32, bf16, int8, bandwidth, cache, power, boost_clock, process]
    notes: >-
      Base clock. 64 FP32 FLOP/cycle/core.
