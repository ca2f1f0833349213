version: 1
devices:
  jetson-orin-nx-gpu:
    name: Jetson Orin NX 16GB GPU
    kind: gpu
    vendor: nvidia
    architecture: ampere
    units: 8
    clock: 918 MHz
    peak:
      fp32: 1.88 TFLOPS
      tf32: 7.52 TFLOPS
      fp16: 15.0 TFLOPS
      fp16_acc16: 15.0 TFLOPS
      bf16: 15.0 TFLOPS
      int8: 30.1 TOPS
    memory: 16 GiB
    bandwidth: 102.4 GB/s
    cache: 2 MiB
    power: 25 W
    process: 8 nm
    host_clock: 2000 MHz
    integrated: true
    sources:
      - https://github.com/ultralytics/ultralytics/blob/001867b7ea28/docs/en/guides/nvidia-jetson.md
    unchecked: [tf32, fp16, fp16_acc16, bf16, int8, cache, power, host_clock]
    derived: [units, fp32]
    notes: >-
      Without the DLAs, and not in Super mode.
