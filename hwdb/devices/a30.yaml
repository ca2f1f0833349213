version: 1
devices:
  a30:
    name: A30
    kind: gpu
    vendor: nvidia
    architecture: ampere-datacenter
    units: 56
    clock: 1440 MHz
    peak:
      fp32: 10.32 TFLOPS
      tf32: 82 TFLOPS
      fp16: 165 TFLOPS
      fp16_acc16: 165 TFLOPS
      bf16: 165 TFLOPS
      int8: 330 TOPS
    memory: 24 GiB
    bandwidth: 933.1 GB/s
    cache: 24 MiB
    power: 165 W
    process: 7 nm
    link: {kind: pcie, bandwidth: 32 GB/s, gpus: 8}
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
    unchecked: [tf32, fp16, fp16_acc16, bf16, int8, link]
