version: 1
devices:
  i7-12700h:
    name: Core i7-12700H
    kind: cpu
    vendor: intel
    architecture: x86
    units: 14
    clock: 4700 MHz
    efficiency_cores: 8
    efficiency_speed: 37%
    peak:
      fp32: 1.35 TFLOPS
      int8: 5.4 TOPS
    bandwidth: 76.8 GB/s
    cache: 24 MiB
    power: 45 W
    process: 10 nm
    sources:
      - https://github.com/felixsteinke/cpu-spec-dataset/blob/4c08d8873c33/dataset/intel-cpus.csv
    unchecked: [fp32, int8, bandwidth, efficiency_speed, process]
    notes: >-
      6 P-cores x 32 FLOP/cycle at 4700 + 8 E-cores x 16 at 3500: max turbo, not sustained.
