version: 1
devices:
  h100-pcie:
    name: H100 PCIe 80GB
    kind: gpu
    vendor: nvidia
    architecture: hopper
    units: 114
    clock: 1755 MHz
    peak:
      fp32: 51.22 TFLOPS
      tf32: 378 TFLOPS
      fp16: 756 TFLOPS
      fp16_acc16: 756 TFLOPS
      bf16: 756 TFLOPS
      fp8: 1513 TFLOPS
      int8: 1513 TOPS
    memory: 80 GiB
    usable_memory: 81559 MiB # as nvidia-smi shows it
    bandwidth: 2000 GB/s
    cache: 50 MiB
    power: 350 W
    process: 5 nm
    link: {kind: pcie, bandwidth: 64 GB/s, gpus: 8}
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
      - https://github.com/ai-dynamo/aiconfigurator/tree/095f58a51c4c/aic-core/src/aiconfigurator_core/systems
      - https://github.com/stas00/ml-engineering/blob/744d01e18b79/compute/accelerator/README.md
    unchecked: [fp16_acc16, link]
