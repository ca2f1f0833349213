version: 1
devices:
  rtx-pro-6000-server:
    name: RTX PRO 6000 Blackwell Server
    kind: gpu
    vendor: nvidia
    architecture: blackwell
    units: 188
    clock: 2430 MHz
    peak:
      fp32: 120 TFLOPS
      tf32: 234 TFLOPS
      fp16: 467.8 TFLOPS
      fp16_acc16: 467.8 TFLOPS
      bf16: 467.8 TFLOPS
      fp8: 935.6 TFLOPS
      int8: 935.6 TOPS
      fp4: 1871 TFLOPS
    memory: 96 GiB
    usable_memory: 97887 MiB # as nvidia-smi shows it
    bandwidth: 1597 GB/s
    cache: 128 MiB
    power: 600 W
    process: 5 nm
    link: {kind: pcie, bandwidth: 64 GB/s, gpus: 8}
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
      - https://github.com/ai-dynamo/aiconfigurator/tree/095f58a51c4c/aic-core/src/aiconfigurator_core/systems
    unchecked: [tf32, fp16, fp16_acc16]
    derived: [fp32]
    notes: >-
      aiconfigurator's clock; RightNow-GPU-Database says 2617 MHz.
