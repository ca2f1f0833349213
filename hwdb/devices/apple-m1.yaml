version: 1
devices:
  apple-m1:
    name: Apple M1 CPU, P-cores
    kind: cpu
    vendor: apple
    architecture: arm
    units: 4
    clock: 3200 MHz
    peak:
      fp32: 0.41 TFLOPS
      fp16_acc16: 0.82 TFLOPS
      int8: 1.64 TOPS
    memory: 16 GiB
    bandwidth: 66.67 GB/s
    cache: 12 MiB
    process: 5 nm
    sources:
      - https://spy.macrumors.com/threads/apple-silicon-mac-chips.2471322
    unchecked: [fp32, fp16_acc16, int8, process]
    notes: >-
      NEON only (no AMX), 32 FP32 FLOP/cycle/core. Largest memory option.
