version: 1
devices:
  rtx-pro-6000-maxq:
    name: RTX PRO 6000 Blackwell Max-Q
    kind: gpu
    vendor: nvidia
    architecture: blackwell
    units: 188
    clock: 2280 MHz
    peak:
      fp32: 109.7 TFLOPS
      tf32: 219 TFLOPS
      fp16: 439 TFLOPS
      fp16_acc16: 439 TFLOPS
      bf16: 439 TFLOPS
      fp8: 878 TFLOPS
      int8: 878 TOPS
      fp4: 1756 TFLOPS
    memory: 96 GiB
    bandwidth: 1790 GB/s
    cache: 128 MiB
    power: 300 W
    process: 5 nm
    link: {kind: pcie, bandwidth: 64 GB/s, gpus: 8}
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
    unchecked: [tf32, fp16, fp16_acc16, bf16, fp8, int8, link, fp4]
