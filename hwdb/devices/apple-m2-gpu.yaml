version: 1
devices:
  apple-m2-gpu:
    name: Apple M2 10-core GPU
    kind: gpu
    vendor: apple
    architecture: apple-gpu
    units: 10
    clock: 1400 MHz
    peak:
      fp32: 3.55 TFLOPS
      fp16: 3.55 TFLOPS
      fp16_acc16: 3.55 TFLOPS
      bf16: 3.55 TFLOPS
    memory: 24 GiB
    usable_memory: 16 GiB # Metal's recommended working set
    host_clock: 3500 MHz
    integrated: true
    bandwidth: 100 GB/s
    cache: 8 MiB
    sources:
      - https://spy.macrumors.com/threads/apple-silicon-mac-chips.2471322
    unchecked: [fp16, fp16_acc16, cache, host_clock, usable_memory, bf16]
    notes: >-
      Largest memory option.
