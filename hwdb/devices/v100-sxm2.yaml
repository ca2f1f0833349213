version: 1
devices:
  v100-sxm2:
    name: Tesla V100 SXM2 16GB
    kind: gpu
    vendor: nvidia
    architecture: volta
    units: 80
    clock: 1530 MHz
    peak:
      fp32: 15.7 TFLOPS
      fp16: 125 TFLOPS
      fp16_acc16: 125 TFLOPS
      int8: 63 TOPS
    memory: 16 GiB
    bandwidth: 900 GB/s
    cache: 6 MiB
    power: 300 W
    process: 12 nm
    link: {kind: nvlink, bandwidth: 150 GB/s, gpus: 8}
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
    unchecked: [clock, fp32, fp16, fp16_acc16, int8, bandwidth, power, link]
    notes: >-
      RightNow-GPU-Database's row (1597 MHz, 1130 GB/s, 250 W) looks like a V100S; not used for
      those fields.
