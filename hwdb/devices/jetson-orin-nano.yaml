version: 1
devices:
  jetson-orin-nano:
    name: Jetson Orin Nano CPU (Cortex-A78AE)
    kind: cpu
    vendor: nvidia
    architecture: arm
    units: 6
    clock: 1510 MHz
    peak:
      fp32: 0.145 TFLOPS
      fp16_acc16: 0.29 TFLOPS
      int8: 0.58 TOPS
    memory: 8 GiB
    bandwidth: 68 GB/s
    cache: 4 MiB
    power: 15 W
    gpu: jetson-orin-nano-gpu
    process: 8 nm
    unchecked: [units, clock, fp32, fp16_acc16, int8, memory, bandwidth, cache, power, process]
    notes: >-
      16 FP32 FLOP/cycle/core.
