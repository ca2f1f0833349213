version: 1
devices:
  ryzen-7950x:
    name: Ryzen 9 7950X
    kind: cpu
    vendor: amd
    architecture: x86
    units: 16
    clock: 4500 MHz
    boost_clock: 5700 MHz
    peak:
      fp32: 2.3 TFLOPS
      bf16: 4.6 TFLOPS
      int8: 9.2 TOPS
    bandwidth: 83.2 GB/s
    cache: 64 MiB
    power: 170 W
    process: 5 nm
    sources:
      - https://github.com/mlcommons/cm4mlperf-results/tree/84d8b84c6d6e/experiment
    unchecked: [clock, fp32, bf16, int8, bandwidth, cache, power, boost_clock, process]
    notes: >-
      Base clock. 32 FP32 FLOP/cycle/core.
