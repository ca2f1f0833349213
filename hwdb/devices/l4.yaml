version: 1
devices:
  l4:
    name: L4
    kind: gpu
    vendor: nvidia
    architecture: ada
    units: 58
    clock: 2040 MHz
    peak:
      fp32: 30.29 TFLOPS
      tf32: 60 TFLOPS
      fp16: 121 TFLOPS
      fp16_acc16: 121 TFLOPS
      bf16: 121 TFLOPS
      fp8: 242 TFLOPS
      int8: 242 TOPS
    memory: 24 GiB
    usable_memory: 22888 MiB # AWS's figure, with ECC on
    bandwidth: 300 GB/s
    cache: 48 MiB
    power: 72 W
    process: 5 nm
    inline_ecc: true
    link: {kind: pcie, bandwidth: 32 GB/s, gpus: 8}
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
      - https://github.com/ai-dynamo/aiconfigurator/tree/095f58a51c4c/aic-core/src/aiconfigurator_core/systems
    unchecked: [tf32, fp16, fp16_acc16, link]
    derived: [units]
    notes: >-
      SMs = 7424 cores / 128; RightNow-GPU-Database and NeuSight both say 60. Power-limited.
