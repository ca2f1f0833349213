version: 1
devices:
  v100-pcie:
    name: Tesla V100 PCIe 32GB
    kind: gpu
    vendor: nvidia
    architecture: volta
    units: 80
    clock: 1380 MHz
    peak:
      fp32: 14.13 TFLOPS
      fp16: 112 TFLOPS
      fp16_acc16: 112 TFLOPS
      int8: 56 TOPS
    memory: 32 GiB
    bandwidth: 900 GB/s
    cache: 6 MiB
    power: 250 W
    process: 12 nm
    link: {kind: pcie, bandwidth: 16 GB/s, gpus: 8}
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
      - https://github.com/sitar-lab/NeuSight/tree/6945927d9afc/scripts/asplos/data/device_configs
    unchecked: [fp16, fp16_acc16, int8, link]
    notes: >-
      INT8 is DP4A, not tensor cores.
