version: 1
devices:
  xeon-6240r:
    name: Xeon Gold 6240R
    kind: cpu
    vendor: intel
    architecture: x86
    units: 24
    clock: 2400 MHz
    boost_clock: 4000 MHz
    peak:
      fp32: 3.69 TFLOPS
      int8: 14.7 TOPS
    bandwidth: 140.8 GB/s
    cache: 35.75 MiB
    power: 165 W
    process: 14 nm
    sources:
      - https://github.com/mlcommons/cm4mlperf-results/tree/84d8b84c6d6e/experiment
    unchecked: [fp32, int8, bandwidth, cache, power, boost_clock, process]
    notes: >-
      Base clock. 64 FP32 FLOP/cycle/core.
