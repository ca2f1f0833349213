version: 1
devices:
  i9-10940x:
    name: Core i9-10940X
    kind: cpu
    vendor: intel
    architecture: x86
    units: 14
    clock: 3300 MHz
    boost_clock: 4600 MHz
    peak:
      fp32: 2.96 TFLOPS
      int8: 11.8 TOPS
    bandwidth: 94 GB/s
    cache: 19.25 MiB
    power: 165 W
    process: 14 nm
    sources:
      - https://github.com/felixsteinke/cpu-spec-dataset/blob/4c08d8873c33/dataset/intel-cpus.csv
    unchecked: [fp32, int8, process]
    notes: >-
      Base clock (turbo 4600). 64 FP32 FLOP/cycle/core (two AVX-512 FMA units).
