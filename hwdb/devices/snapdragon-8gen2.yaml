version: 1
devices:
  snapdragon-8gen2:
    name: Snapdragon 8 Gen 2 CPU, big cores
    kind: cpu
    vendor: qualcomm
    architecture: arm
    units: 5
    clock: 2800 MHz
    efficiency_cores: 4
    efficiency_speed: 44%
    peak:
      fp32: 0.282 TFLOPS
      fp16_acc16: 0.563 TFLOPS
      int8: 2.25 TOPS
    bandwidth: 67 GB/s
    cache: 8 MiB
    process: 4 nm
    sources:
      - https://github.com/Tencent/ncnn/blob/a4d2ea1d4422/benchmark/README.md
    unchecked: [fp32, fp16_acc16, int8, bandwidth, cache, efficiency_speed, process]
    notes: >-
      One X3 at 3200 MHz (32 FP32 FLOP/cycle) + four cores at 2800 (16).
