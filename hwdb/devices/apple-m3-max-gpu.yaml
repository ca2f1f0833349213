version: 1
devices:
  apple-m3-max-gpu:
    name: Apple M3 Max 40-core GPU
    kind: gpu
    vendor: apple
    architecture: apple-gpu
    units: 40
    clock: 1380 MHz
    peak:
      fp32: 14.2 TFLOPS
      fp16: 14.2 TFLOPS
      fp16_acc16: 14.2 TFLOPS
      bf16: 14.2 TFLOPS
    memory: 64 GiB
    usable_memory: 48 GiB # Metal's recommended working set
    bandwidth: 400 GB/s
    cache: 48 MiB
    host_clock: 4050 MHz
    integrated: true
    sources:
      - https://github.com/AlexsJones/llmfit/blob/3f44fd30a4/llmfit-core/src/hardware.rs
    unchecked: [units, clock, fp32, fp16, fp16_acc16, bf16, usable_memory, cache, host_clock]
    notes: >-
      It is also sold with other sizes of memory: give `memory` and `usable_memory` for yours.
