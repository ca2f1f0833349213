version: 1
devices:
  epyc-7763:
    name: EPYC 7763 (Milan; c6a has the similar 7R13)
    kind: cpu
    vendor: amd
    architecture: x86
    units: 64
    clock: 2450 MHz
    boost_clock: 3500 MHz
    peak:
      fp32: 5.02 TFLOPS
      int8: 10 TOPS
    bandwidth: 204.8 GB/s
    cache: 256 MiB
    power: 280 W
    process: 7 nm
    sources:
      - https://github.com/felixsteinke/cpu-spec-dataset/blob/4c08d8873c33/dataset/amd-cpus.csv
    unchecked: [fp32, int8, process]
    notes: >-
      Base clock (boost 3500). 32 FP32 FLOP/cycle/core. L3 is 32 MB per 8 cores.
