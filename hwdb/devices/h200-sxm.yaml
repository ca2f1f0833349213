version: 1
devices:
  h200-sxm:
    name: H200 SXM 141GB
    kind: gpu
    vendor: nvidia
    architecture: hopper
    units: 132
    clock: 1980 MHz
    peak:
      fp32: 66.91 TFLOPS
      tf32: 494.5 TFLOPS
      fp16: 989 TFLOPS
      fp16_acc16: 989 TFLOPS
      bf16: 989 TFLOPS
      fp8: 1979 TFLOPS
      int8: 1979 TOPS
    memory: 141 GiB
    usable_memory: 143771 MiB # as nvidia-smi shows it
    bandwidth: 4800 GB/s
    cache: 50 MiB
    power: 700 W
    process: 5 nm
    link: {kind: nvlink, bandwidth: 450 GB/s, gpus: 8}
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
      - https://github.com/ai-dynamo/aiconfigurator/tree/095f58a51c4c/aic-core/src/aiconfigurator_core/systems
      - https://github.com/stas00/ml-engineering/blob/744d01e18b79/compute/accelerator/README.md
    unchecked: [fp16_acc16, link]
    notes: >-
      Tensor peaks are quoted at 1830 MHz.
