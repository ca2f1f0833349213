version: 1
devices:
  jetson-orin-nano-gpu:
    name: Jetson Orin Nano 8GB GPU
    kind: gpu
    vendor: nvidia
    architecture: ampere
    units: 8
    clock: 625 MHz
    peak:
      fp32: 1.28 TFLOPS
      tf32: 5 TFLOPS
      fp16: 10 TFLOPS
      bf16: 10 TFLOPS
      int8: 20 TOPS
    memory: 8 GiB
    bandwidth: 68.22 GB/s
    cache: 2 MiB
    power: 15 W
    process: 8 nm
    host_clock: 1510 MHz
    integrated: true
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
    unchecked: [fp16, int8, host_clock, tf32, bf16]
    notes: >-
      Original 15 W mode. Super mode: 1020 MHz, 102.4 GB/s, 25 W.
