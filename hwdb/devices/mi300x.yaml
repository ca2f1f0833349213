version: 1
devices:
  mi300x:
    name: Instinct MI300X
    kind: gpu
    vendor: amd
    architecture: cdna3
    units: 304
    clock: 2100 MHz
    peak:
      fp32: 163.4 TFLOPS
      tf32: 653.7 TFLOPS
      fp16: 1307 TFLOPS
      bf16: 1307 TFLOPS
      fp8: 2610 TFLOPS
      int8: 2600 TOPS
    memory: 192 GiB
    bandwidth: 5300 GB/s
    cache: 256 MiB
    power: 750 W
    process: 5 nm
    link: {kind: infinity-fabric, bandwidth: 448 GB/s, gpus: 8}
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
      - https://github.com/stas00/ml-engineering/blob/744d01e18b79/compute/accelerator/README.md
    notes: >-
      RightNow-GPU-Database says 10300 GB/s; not used.
    unchecked: [link]
