version: 1
devices:
  rtx-3090:
    name: GeForce RTX 3090
    kind: gpu
    vendor: nvidia
    architecture: ampere
    units: 82
    clock: 1695 MHz
    peak:
      fp32: 35.58 TFLOPS
      tf32: 35.6 TFLOPS
      fp16: 71 TFLOPS
      fp16_acc16: 142 TFLOPS
      bf16: 71 TFLOPS
      int8: 284 TOPS
    memory: 24 GiB
    bandwidth: 936.2 GB/s
    cache: 6 MiB
    power: 350 W
    process: 8 nm
    host_clock: 4500 MHz
    link: {kind: pcie, bandwidth: 32 GB/s, gpus: 8}
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
    unchecked: [tf32, fp16, fp16_acc16, bf16, int8, host_clock, link]
    notes: >-
      GeForce: FP32 accumulate runs at half rate.
