version: 1
devices:
  b200-sxm:
    name: B200 SXM 180GB
    kind: gpu
    vendor: nvidia
    architecture: blackwell-datacenter
    units: 148
    clock: 1965 MHz
    peak:
      fp32: 74.45 TFLOPS
      tf32: 1125 TFLOPS
      fp16: 2250 TFLOPS
      fp16_acc16: 2250 TFLOPS
      bf16: 2250 TFLOPS
      fp8: 4500 TFLOPS
      int8: 4500 TOPS
      fp4: 9000 TFLOPS
    memory: 180 GiB
    usable_memory: 183359 MiB # as nvidia-smi shows it
    bandwidth: 7700 GB/s
    cache: 126 MiB
    power: 1000 W
    process: 5 nm
    link: {kind: nvlink, bandwidth: 900 GB/s, gpus: 8}
    sources:
      - https://github.com/reox007/RightNow-GPU-Database/blob/77fae385d42a/data/all-gpus.json
      - https://github.com/ai-dynamo/aiconfigurator/tree/095f58a51c4c/aic-core/src/aiconfigurator_core/systems
      - https://github.com/stas00/ml-engineering/blob/744d01e18b79/compute/accelerator/README.md
    unchecked: [fp16_acc16, usable_memory]
    notes: >-
      ml-engineering says 8000 GB/s and 80 TFLOPS FP32; its L2 figure is for GB200.
