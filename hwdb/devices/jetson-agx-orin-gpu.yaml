version: 1
devices:
  jetson-agx-orin-gpu:
    name: Jetson AGX Orin 64GB GPU
    kind: gpu
    vendor: nvidia
    architecture: ampere
    units: 16
    clock: 1300 MHz
    peak:
      fp32: 5.33 TFLOPS
      tf32: 21.3 TFLOPS
      fp16: 43 TFLOPS
      bf16: 43 TFLOPS
      int8: 85 TOPS
    memory: 64 GiB
    bandwidth: 204.8 GB/s
    cache: 4 MiB
    power: 60 W
    process: 8 nm
    host_clock: 2200 MHz
    integrated: true
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
    unchecked: [fp16, int8, cache, host_clock, tf32, bf16]
    notes: >-
      Excludes the DLAs. RightNow-GPU-Database says 6 MB L2.
