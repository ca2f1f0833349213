version: 1
devices:
  p100-pcie:
    name: Tesla P100 PCIe 16GB
    kind: gpu
    vendor: nvidia
    architecture: pascal
    units: 56
    clock: 1329 MHz
    peak:
      fp32: 9.53 TFLOPS
      fp16_acc16: 19.05 TFLOPS
    memory: 16 GiB
    bandwidth: 732.2 GB/s
    cache: 4 MiB
    power: 250 W
    process: 16 nm
    link: {kind: pcie, bandwidth: 16 GB/s, gpus: 8}
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
    notes: >-
      No tensor cores.
    unchecked: [link]
