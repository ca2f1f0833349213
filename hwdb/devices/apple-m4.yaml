version: 1
devices:
  apple-m4:
    name: Apple M4 CPU, P-cores
    kind: cpu
    vendor: apple
    architecture: arm
    units: 4
    clock: 4400 MHz
    peak:
      fp32: 0.563 TFLOPS
      fp16_acc16: 1.13 TFLOPS
      int8: 2.25 TOPS
    memory: 32 GiB
    bandwidth: 120 GB/s
    cache: 16 MiB
    gpu: apple-m4-gpu
    process: 3 nm
    unchecked: [units, clock, fp32, fp16_acc16, int8, memory, bandwidth, cache, process]
    notes: >-
      NEON only (no SME).
