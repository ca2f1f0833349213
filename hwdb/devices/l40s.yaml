version: 1
devices:
  l40s:
    name: L40S
    kind: gpu
    vendor: nvidia
    architecture: ada
    units: 142
    clock: 2520 MHz
    peak:
      fp32: 91.6 TFLOPS
      tf32: 183 TFLOPS
      fp16: 362 TFLOPS
      fp16_acc16: 362 TFLOPS
      bf16: 362 TFLOPS
      fp8: 733 TFLOPS
      int8: 733 TOPS
    memory: 48 GiB
    usable_memory: 45776 MiB # AWS's figure, with ECC on
    bandwidth: 864 GB/s
    cache: 96 MiB
    power: 350 W
    process: 5 nm
    inline_ecc: true
    link: {kind: pcie, bandwidth: 32 GB/s, gpus: 8}
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
      - https://github.com/ai-dynamo/aiconfigurator/tree/095f58a51c4c/aic-core/src/aiconfigurator_core/systems
      - https://github.com/stas00/ml-engineering/blob/744d01e18b79/compute/accelerator/README.md
    unchecked: [fp16_acc16, cache, link]
    notes: >-
      RightNow-GPU-Database says 48 MB L2 and 300 W.
