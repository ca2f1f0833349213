version: 1
devices:
  p4:
    name: Tesla P4
    kind: gpu
    vendor: nvidia
    architecture: pascal
    units: 20
    clock: 1114 MHz
    peak:
      fp32: 5.7 TFLOPS
      fp16_acc16: 0.09 TFLOPS
      int8: 22 TOPS
    memory: 8 GiB
    bandwidth: 192.3 GB/s
    cache: 2 MiB
    power: 75 W
    process: 16 nm
    inline_ecc: true
    link: {kind: pcie, bandwidth: 16 GB/s, gpus: 8}
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
    unchecked: [int8, link]
    notes: >-
      No tensor cores. NeuSight's config lists it as 40 x 64 cores.
