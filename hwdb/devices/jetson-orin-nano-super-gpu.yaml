version: 1
devices:
  jetson-orin-nano-super-gpu:
    name: Jetson Orin Nano Super GPU
    kind: gpu
    vendor: nvidia
    architecture: ampere
    units: 8
    clock: 1020 MHz
    peak:
      fp32: 2.09 TFLOPS
      tf32: 8.36 TFLOPS
      fp16: 16.7 TFLOPS
      fp16_acc16: 16.7 TFLOPS
      bf16: 16.7 TFLOPS
      int8: 33.4 TOPS
    memory: 8 GiB
    bandwidth: 102 GB/s
    cache: 2 MiB
    power: 25 W
    process: 8 nm
    host_clock: 1728 MHz
    integrated: true
    sources:
      - https://github.com/ultralytics/ultralytics/blob/001867b7ea28/docs/en/guides/nvidia-jetson.md
    unchecked: [tf32, fp16, fp16_acc16, bf16, cache, power, host_clock]
    derived: [units, fp32, int8]
    notes: >-
      Without the DLAs. The 67 TOPS that is quoted is taken as sparse.
