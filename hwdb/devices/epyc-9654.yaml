version: 1
devices:
  epyc-9654:
    name: EPYC 9654 (Genoa; c7a has the similar 9R14)
    kind: cpu
    vendor: amd
    architecture: x86
    units: 96
    clock: 3550 MHz
    peak:
      fp32: 10.9 TFLOPS
      bf16: 21.8 TFLOPS
      int8: 43.6 TOPS
    bandwidth: 460.8 GB/s
    cache: 384 MiB
    power: 360 W
    process: 5 nm
    sources:
      - https://github.com/felixsteinke/cpu-spec-dataset/blob/4c08d8873c33/dataset/amd-cpus.csv
    unchecked: [fp32, bf16, int8, process]
    notes: >-
      All-core boost. 32 FP32 FLOP/cycle/core.
