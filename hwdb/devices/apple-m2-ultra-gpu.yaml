version: 1
devices:
  apple-m2-ultra-gpu:
    name: Apple M2 Ultra 76-core GPU
    kind: gpu
    vendor: apple
    architecture: apple-gpu
    units: 76
    clock: 1398 MHz
    peak:
      fp32: 27.2 TFLOPS
      fp16: 27.2 TFLOPS
      fp16_acc16: 27.2 TFLOPS
      bf16: 27.2 TFLOPS
    memory: 192 GiB
    usable_memory: 144 GiB # Metal's recommended working set
    bandwidth: 800 GB/s
    cache: 96 MiB
    host_clock: 3500 MHz
    integrated: true
    sources:
      - https://github.com/AlexsJones/llmfit/blob/3f44fd30a4/llmfit-core/src/hardware.rs
    unchecked: [units, clock, fp32, fp16, fp16_acc16, bf16, usable_memory, cache, host_clock]
    notes: >-
      It is also sold with other sizes of memory: give `memory` and `usable_memory` for yours.
