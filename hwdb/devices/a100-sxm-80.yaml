version: 1
devices:
  a100-sxm-80:
    name: A100 SXM4 80GB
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
    memory: 80 GiB
    bandwidth: 2039 GB/s
    cache: 40 MiB
    power: 400 W
    process: 7 nm
    link: {kind: nvlink, bandwidth: 300 GB/s, gpus: 8}
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
      - https://github.com/ai-dynamo/aiconfigurator/tree/095f58a51c4c/aic-core/src/aiconfigurator_core/systems
      - https://github.com/stas00/ml-engineering/blob/744d01e18b79/compute/accelerator/README.md
    unchecked: [fp16_acc16, link]
