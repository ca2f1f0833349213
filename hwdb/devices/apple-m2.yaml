version: 1
devices:
  apple-m2:
    name: Apple M2 CPU, P-cores
    kind: cpu
    vendor: apple
    architecture: arm
    units: 4
    clock: 3490 MHz
    peak:
      fp32: 0.447 TFLOPS
      fp16_acc16: 0.893 TFLOPS
      int8: 1.79 TOPS
    memory: 24 GiB
    bandwidth: 100 GB/s
    cache: 16 MiB
    gpu: apple-m2-gpu
    process: 5 nm
    sources:
      - https://spy.macrumors.com/threads/apple-silicon-mac-chips.2471322
    unchecked: [fp32, fp16_acc16, int8, process]
    notes: >-
      NEON only (no AMX). Largest memory option.
