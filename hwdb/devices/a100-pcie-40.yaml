version: 1
devices:
  a100-pcie-40:
    name: A100 PCIe 40GB
    kind: gpu
    vendor: nvidia
    architecture: ampere-datacenter
    units: 108
    clock: 1410 MHz
    peak:
      fp32: 19.49 TFLOPS
      tf32: 156 TFLOPS
      fp16: 312 TFLOPS
      fp16_acc16: 312 TFLOPS
      bf16: 312 TFLOPS
      int8: 624 TOPS
    memory: 40 GiB
    bandwidth: 1555 GB/s
    cache: 40 MiB
    power: 250 W
    process: 7 nm
    link: {kind: pcie, bandwidth: 32 GB/s, gpus: 8}
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
      - https://github.com/sitar-lab/NeuSight/tree/6945927d9afc/scripts/asplos/data/device_configs
      - https://github.com/stas00/ml-engineering/blob/744d01e18b79/compute/accelerator/README.md
    unchecked: [fp16_acc16, link]
