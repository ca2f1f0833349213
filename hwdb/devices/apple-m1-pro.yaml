version: 1
devices:
  apple-m1-pro:
    name: Apple M1 Pro CPU, P-cores
    kind: cpu
    vendor: apple
    architecture: arm
    units: 8
    clock: 3200 MHz
    peak:
      fp32: 0.82 TFLOPS
      fp16_acc16: 1.64 TFLOPS
      int8: 3.28 TOPS
    bandwidth: 200 GB/s
    cache: 24 MiB
    power: 30 W
    process: 5 nm
    sources:
      - https://github.com/mlcommons/cm4mlperf-results/tree/84d8b84c6d6e/experiment
    unchecked: [clock, fp32, fp16_acc16, int8, bandwidth, cache, power, process]
    notes: >-
      The 8 performance cores, with NEON alone: 32 FP32 FLOP/cycle/core.
