version: 1
devices:
  i9-10900x:
    name: Core i9-10900X
    kind: cpu
    vendor: intel
    architecture: x86
    units: 10
    clock: 3700 MHz
    boost_clock: 4500 MHz
    peak:
      fp32: 2.37 TFLOPS
      int8: 9.47 TOPS
    bandwidth: 94 GB/s
    cache: 19.25 MiB
    power: 165 W
    process: 14 nm
    sources:
      - https://github.com/ispcojp/ai_inference_device_benchmark/blob/4b85a7ab3943/results/Intel_i9-10900X.md
    unchecked: [units, fp32, int8, bandwidth, cache, power, boost_clock, process]
    notes: >-
      Base clock. 64 FP32 FLOP/cycle/core.
