version: 1
devices:
  apple-m1-max-gpu:
    name: Apple M1 Max 32-core GPU
    kind: gpu
    vendor: apple
    architecture: apple-gpu
    units: 32
    clock: 1296 MHz
    peak:
      fp32: 10.4 TFLOPS
      fp16: 10.4 TFLOPS
      fp16_acc16: 10.4 TFLOPS
      bf16: 10.4 TFLOPS
    memory: 64 GiB
    usable_memory: 48 GiB # Metal's recommended working set
    bandwidth: 400 GB/s
    cache: 48 MiB
    host_clock: 3200 MHz
    integrated: true
    sources:
      - https://github.com/AlexsJones/llmfit/blob/3f44fd30a4/llmfit-core/src/hardware.rs
    unchecked: [units, clock, fp32, fp16, fp16_acc16, bf16, usable_memory, cache, host_clock]
    notes: >-
      It is also sold with other sizes of memory: give `memory` and `usable_memory` for yours.
