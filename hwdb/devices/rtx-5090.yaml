version: 1
devices:
  rtx-5090:
    name: GeForce RTX 5090
    kind: gpu
    vendor: nvidia
    architecture: blackwell
    units: 170
    clock: 2407 MHz
    peak:
      fp32: 104.8 TFLOPS
      tf32: 104.8 TFLOPS
      fp16: 209.5 TFLOPS
      fp16_acc16: 419.2 TFLOPS
      bf16: 209.5 TFLOPS
      fp8: 419 TFLOPS
      int8: 838 TOPS
      fp4: 1676 TFLOPS
    memory: 32 GiB
    bandwidth: 1792 GB/s
    cache: 96 MiB
    power: 575 W
    process: 5 nm
    host_clock: 5400 MHz
    link: {kind: pcie, bandwidth: 64 GB/s, gpus: 8}
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
      - https://www.spheron.network/blog/nvidia-rtx-5090-specs/
    unchecked: [tf32, fp16, bf16, fp8, int8, host_clock, link, fp4]
    derived: [fp16_acc16]
    notes: >-
      FP16-accumulate figure is the page's sparse 838.4 / 2.
