version: 1
devices:
  apple-m4-gpu:
    name: Apple M4 10-core GPU
    kind: gpu
    vendor: apple
    architecture: apple-gpu
    units: 10
    clock: 1580 MHz
    peak:
      fp32: 4.0 TFLOPS
      fp16: 4.0 TFLOPS
      fp16_acc16: 4.0 TFLOPS
      bf16: 4.0 TFLOPS
    memory: 32 GiB
    usable_memory: 21845 MiB # Metal's recommended working set
    host_clock: 4400 MHz
    integrated: true
    bandwidth: 120 GB/s
    cache: 8 MiB
    unchecked: [units, clock, fp32, fp16, fp16_acc16, memory, bandwidth, cache, host_clock,
                usable_memory, bf16]
    notes: >-
      Unofficial; quoted figures run from 3.8 to 4.4 TFLOPS.
