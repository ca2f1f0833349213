version: 1
devices:
  rtx-4090:
    name: GeForce RTX 4090
    kind: gpu
    vendor: nvidia
    architecture: ada
    units: 128
    clock: 2520 MHz
    peak:
      fp32: 82.58 TFLOPS
      tf32: 82.58 TFLOPS
      fp16: 165.2 TFLOPS
      fp16_acc16: 330.3 TFLOPS
      bf16: 165.2 TFLOPS
      fp8: 330.3 TFLOPS
      int8: 660.6 TOPS
    memory: 24 GiB
    bandwidth: 1008 GB/s
    cache: 72 MiB
    power: 450 W
    process: 5 nm
    host_clock: 5400 MHz
    link: {kind: pcie, bandwidth: 32 GB/s, gpus: 8}
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
      - https://hmc-tech.com/gpus/nvidia-geforce-rtx-4090-vs-nvidia-rtx-pro-5000-blackwell
    notes: >-
      GeForce: FP32 accumulate runs at half rate (FP8 too).
    unchecked: [host_clock, link]
