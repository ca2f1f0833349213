version: 1
devices:
  rpi4:
    name: Raspberry Pi 4 (Cortex-A72)
    kind: cpu
    vendor: broadcom
    architecture: arm
    units: 4
    clock: 1800 MHz
    peak:
      fp32: 0.0576 TFLOPS
    memory: 8 GiB
    bandwidth: 12.8 GB/s
    cache: 1 MiB
    process: 28 nm
    sources:
      - https://github.com/Tencent/ncnn/blob/a4d2ea1d4422/benchmark/README.md
      - https://github.com/ponyatov/nimbook/wiki/BCM2711
    unchecked: [fp32, memory, bandwidth, process]
    notes: >-
      8 FP32 FLOP/cycle/core. Early boards run at 1500 MHz. Achieved bandwidth is about 4 GB/s
      (unchecked).
