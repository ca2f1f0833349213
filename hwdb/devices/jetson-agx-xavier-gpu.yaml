version: 1
devices:
  jetson-agx-xavier-gpu:
    name: Jetson AGX Xavier GPU
    kind: gpu
    vendor: nvidia
    architecture: volta
    units: 8
    clock: 1377 MHz
    peak:
      fp32: 1.41 TFLOPS
      fp16: 11.3 TFLOPS
      fp16_acc16: 11.3 TFLOPS
      int8: 22.6 TOPS
    memory: 32 GiB
    bandwidth: 136.5 GB/s
    cache: 0.5 MiB
    power: 30 W
    process: 12 nm
    host_clock: 2265 MHz
    integrated: true
    sources:
      - https://github.com/ultralytics/ultralytics/blob/001867b7ea28/docs/en/guides/nvidia-jetson.md
    unchecked: [int8, cache, power, host_clock]
    derived: [units, fp32, fp16, fp16_acc16]
    notes: >-
      Without the DLAs.
